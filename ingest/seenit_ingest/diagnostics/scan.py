"""Run the rules over a block of text."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec import Struct

from seenit_ingest.diagnostics.cues import sightings
from seenit_ingest.diagnostics.families import RULES
from seenit_ingest.diagnostics.repair import repair
from seenit_ingest.diagnostics.rule import Rule, compiled
from seenit_ingest.diagnostics.subjects import normal_form, read_message
from seenit_ingest.diagnostics.voices import speaker
from seenit_ingest.diagnostics.wraps import first_line, last_line
from seenit_ingest.limits import DIAGNOSTIC_CHARACTERS, LINE_CHARACTERS
from seenit_ingest.records import Diagnostic

LOOK_BACK = 2  # How many lines before its cue a match may start.

# Lines that hold an error's words without being one.
NOT_OUTPUT = "|".join(
    [
        r"^\s*\d+ \|",  # The source line that a compiler shows
        r"^[+-]?\s*(?://|/\*|# |dnl |echo |throw |raise |return |if ?\()",
        r"""^[+-]?\s*[\w.:>-]+ ?\((?:\w+, ?|_\()?["\[]""",  # report("cannot open
        r"""%[sd]\b|\\n"|<< ?\"""",
        r"^[+-]\t",
        r"(?::\d+|\)): (?:note|remark):",
    ]
)
WARNING = r"\b[Ww]arning(?: \w+)?\s?:"
FATAL_WARNINGS = ": warnings being treated as errors"  # Old GCC says so once, and goes on calling them warnings.


class Finding(Struct, frozen=True):
    """One match, before ranking and folding."""

    rule: Rule
    diagnostic: Diagnostic


class Span(Struct, frozen=True):
    """A match of the rule at `place`, from line `first` to `last`. With its wraps, from `start` to `end`."""

    place: int
    match: re.Match[str]
    start: int
    first: int
    last: int
    end: int


def scan(text: str, first_number: int = 1) -> Iterator[Finding]:
    """Findings in the order of their lines. Of matches that share a line, the earliest rule's wins."""
    text = repair(text)
    called = sightings(text.replace("\r", "\n"))
    if not called:
        return
    page = Page(text, first_number)
    spans: list[Span] = []
    for index, places in called:
        span = next(filter(None, (page.match(place, index) for place in places)), None)
        if span is None:
            continue
        if not spans or span.start > spans[-1].end or span.place == spans[-1].place:
            spans.append(span)
        elif span.place < spans[-1].place:
            spans[-1] = span
    yield from filter(None, map(page.finding, spans))


class Page:
    """Repaired text as lines. A lone carriage return starts a line, but not a line number."""

    def __init__(self, text: str, first_number: int) -> None:
        self.lines = text.replace("\r", "\n").split("\n")
        if max(map(len, self.lines)) > LINE_CHARACTERS:
            self.lines = [_ends(line) for line in self.lines]
        self.numbers: Sequence[int] = range(first_number, first_number + len(self.lines))
        if "\r" in text:
            self.numbers = list(accumulate((end == "\n" for end in re.findall("[\r\n]", text)), initial=first_number))
        self.warnings_are_fatal = FATAL_WARNINGS in text
        self.speakers: dict[tuple[str | None, str], str | None] = {}

    def match(self, place: int, index: int) -> Span | None:
        """Try a rule across the line at `index`."""
        top = max(index - LOOK_BACK, 0)
        window = "\n".join(self.lines[top : index + RULES[place].reach + 1])
        for match in compiled(RULES[place].source).finditer(window):
            first = top + window.count("\n", 0, match.end() - len(match[0].lstrip()))
            last = top + window.count("\n", 0, match.start() + len(match[0].rstrip()))
            if first > index:
                break
            if last >= index:
                return Span(place, match, first_line(self.lines, first), first, last, last_line(self.lines, last))
        return None

    def finding(self, span: Span) -> Finding | None:
        rule, match, start, first, last, end = (
            RULES[span.place],
            span.match,
            span.start,
            span.first,
            span.last,
            span.end,
        )
        text = " ".join(" ".join(self.lines[start : end + 1]).split())
        if compiled(NOT_OUTPUT).search(self.lines[first]) or self._only_warns(rule, text):
            return None
        groups = match.groupdict()
        fault, subject = rule.fault or ("passed" if rule.role == "passed" else ""), ""
        if message := groups.get("message"):
            runs_on = match.end("message") == match.end() and match.string[match.end() : match.end() + 1] in "\n"
            slug, subject = read_message(" ".join([message, *self.lines[last + 1 : end + 1 if runs_on else 0]]))
            fault = fault or slug
        if not fault:
            return None
        named = [groups["subject"]] if groups.get("subject") else (groups.get("subjects") or "").split()
        subjects = tuple(
            filter(None, [normal_form(name, rule.form) for name in named] or [subject or groups.get("frame") or ""])
        )
        if (rule.tool, fault) not in self.speakers:
            self.speakers[rule.tool, fault] = speaker(rule.tool, self.lines, start, end)
        diagnostic = Diagnostic(
            text=text[:DIAGNOSTIC_CHARACTERS],
            tool=self.speakers[rule.tool, fault],
            kind=rule.stage,
            fault=fault,
            subjects=subjects,
            signature=f"{fault}:{subjects[0]}" if subjects and rule.identifies else fault,
            line=self.numbers[start],
            hint=rule.hint,
        )
        return Finding(rule, diagnostic)

    def _only_warns(self, rule: Rule, text: str) -> bool:
        if rule.stage not in ("compile", "link") or self.warnings_are_fatal:
            return False
        return bool(compiled(WARNING).search(text)) and "error:" not in text


def _ends(line: str) -> str:
    half = LINE_CHARACTERS // 2
    return line if len(line) <= LINE_CHARACTERS else f"{line[:half]} {line[-half:]}"
