"""An inverted index in static files, of which a search downloads only the few that hold its terms.

    search/index.json      sizes, and the patterns by which the browser must make its terms
    search/terms/N.json    {term: [reports that have it, posting, ...]}, for the terms whose CRC-32 ends in N
    search/cards/N.json    what is shown of CARDS_PER_FILE reports

Reports are numbered best first. A posting is the gap from the report before it, times LEVELS, plus the term's
weight there. A term is a word, or an exact key such as `signature missing-library:gsl`.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from msgspec import json

from seenit.output.phrases import one_line
from seenit.site import folder, locations
from seenit.site.contents import Contents, Report

LEVELS = 8
CARDS_PER_FILE = 8
POSTINGS_PER_FILE = 2_000
MOST_POSTINGS = 3_000  # Of a commoner word, only the reports where it weighs most are kept.
ERRORS_INDEXED = 12
THREAD_CHARACTERS = 60_000
USUAL_LENGTH = 400  # Words. BM25 wants the mean, which a worker cannot know.
PROMINENCE = 4  # A word in a title or an error counts this many times.

# "c++11", "_gfortran_st_write", "lnk2019", "ошибка". The browser has the same in Unicode's classes.
_WORD = re.compile(r"\w[\w+]{1,79}")


class Indexed(NamedTuple):
    """A report as the browser shows it, and its terms with their weights."""

    card: bytes
    terms: dict[str, int]


def indexed(report: Report, html: str, thread: str) -> Indexed:
    record = report.record
    errors = record.symptom.errors[:ERRORS_INDEXED]
    prominent = " ".join([record.title, *(f"{error.text[:400]} {' '.join(error.subjects)}" for error in errors[:3])])
    rest = [record.symptom.summary, report.answer.resolution.summary or "", *(error.text for error in errors)]
    words = _WORD.findall(" ".join([*[prominent] * PROMINENCE, *rest, thread[:THREAD_CHARACTERS]]).lower())
    damping = 1.2 * (0.5 + 0.5 * len(words) / USUAL_LENGTH)
    terms = {word: int(LEVELS * times / (times + damping)) for word, times in Counter(words).items()}
    for error in reversed(errors):
        keys = [f"general {error.fault}"] if record.general else [f"signature {one}" for one in error.signatures]
        terms |= dict.fromkeys([*keys, f"fault {error.fault}"], LEVELS - 1 if error is errors[0] else LEVELS // 2)
    card = {
        "answer": report.answer.id,
        "errors": [(one_line(error.text), error.fault, error.signatures) for error in errors],
        "html": str(html),
    }
    return Indexed(json.encode(card), terms | dict.fromkeys(_filter_keys(report), 0))


def _filter_keys(report: Report) -> Iterator[str]:
    record = report.record
    yield f"source {record.source.name}"
    yield from (f"status {one.resolution.status}" for one in (record, report.answer))
    yield from (f"toolchain {tool.name}" for tool in record.toolchain)
    if not report.number and record.source.kind in ("bugzilla", "github", "forum"):
        yield f"number {record.source.ref}"


class IndexWriter:
    """Gathers the entries of every record, then writes the files."""

    def __init__(self, contents: Contents) -> None:
        self._numbers = {(report.record.id, report.number): at for at, report in enumerate(contents.best_first)}
        self._cards = [b""] * len(self._numbers)
        self._fixes = sum(report.has_fix for report in contents.best_first)
        self._postings: dict[str, array[int]] = defaultdict(lambda: array("I"))
        for url, page in contents.redirects.items():
            if page.startswith("records/"):
                self._postings[f"url {locations.url_key(url)}"].append(self._numbers[Path(page).stem, 0] * LEVELS)

    def add(self, id: str, entries: list[Indexed]) -> None:
        for problem, (card, terms) in enumerate(entries):
            number = self._numbers[id, problem]
            self._cards[number] = card
            for term, weight in terms.items():
                self._postings[term].append(number * LEVELS + weight)

    def write(self, out: Path) -> None:
        for number, start in enumerate(range(0, len(self._cards), CARDS_PER_FILE)):
            folder.write(
                out, f"search/cards/{number}.json", b"[%b]" % b",".join(self._cards[start : start + CARDS_PER_FILE])
            )
        shards: list[list[str]] = [[] for _ in range(1 + sum(map(len, self._postings.values())) // POSTINGS_PER_FILE)]
        for term in self._postings:
            shards[crc32(term.encode()) % len(shards)].append(term)
        version = sha256(b"".join(self._cards))
        for number, terms in enumerate(shards):
            content = json.encode({term: self._encoded(term) for term in sorted(terms)})
            version.update(content)
            folder.write(out, f"search/terms/{number}.json", content)
        manifest = {
            "version": version.hexdigest()[:8],  # So that a browser never mixes the files of two builds.
            "reports": len(self._cards),
            "fixes": self._fixes,  # These are the first reports.
            "shards": len(shards),
            "levels": LEVELS,
            "cardsPerFile": CARDS_PER_FILE,
            "urlSpellings": locations.SPELLINGS,
        }
        folder.write(out, "search/index.json", json.encode(manifest))

    def _encoded(self, term: str) -> list[int]:
        postings = sorted(self._postings[term])
        encoded, previous = [len(postings)], 0
        if len(postings) > MOST_POSTINGS and " " not in term:
            postings = sorted(sorted(postings, key=lambda posting: -(posting % LEVELS))[:MOST_POSTINGS])
        for posting in postings:
            encoded.append(posting - previous)
            previous = posting - posting % LEVELS
        return encoded
