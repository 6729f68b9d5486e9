"""Which of the tools that a text names were in use when it failed."""

from collections.abc import Iterator
from functools import cache

from seenit_ingest.records import Tool
from seenit_ingest.toolchain.table import PRINTED_BY, TOOLS
from seenit_ingest.toolchain.versions import distinct, version_after
from seenit_ingest.toolchain.words import Vocabulary, Words, phrases


@cache
def _vocabulary() -> Vocabulary[tuple[str, str]]:
    return Vocabulary(
        (phrase, (name, role))
        for name, known in TOOLS.items()
        for role, listed in (("name", known.names), ("trace", known.traces), ("ambiguous", known.ambiguous))
        for phrase in phrases(listed)
    )


def tools_in(words: Words, printers: list[str]) -> list[Tool]:
    """The tools that printed the errors, then the others in the order that they appear."""
    names = [PRINTED_BY.get(printer, printer) for printer in printers]
    versions: dict[str, list[str | None]] = {name: [] for name in names if name in TOOLS}
    for name, version in _sightings(words):
        versions.setdefault(name, []).append(version)
    return [Tool(name, version) for name, stated in versions.items() for version in distinct(stated)]


def _sightings(words: Words) -> Iterator[tuple[str, str | None]]:
    for _, end, (name, role) in _vocabulary().find(words):
        version = None if role == "trace" else version_after(words.text, end, name)
        if version or role != "ambiguous":
            yield name, version
