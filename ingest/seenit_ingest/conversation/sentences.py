"""Cut an author's words into sentences and runs of code, keeping the place of each."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from seenit_ingest.conversation.prose import is_machine_line

_LINE = re.compile(r".*\S.*|(?<=\n)[^\S\n]*(?=\n)")
_SENTENCE = re.compile(r"\S.*?(?:(?<!e\.g)(?<!i\.e)(?<!\.\.)[.!?](?=\s+[^a-z\s])|\Z)", re.S)
# "Hi Ada,", "Dear all:", "Ada,"
_GREETING = re.compile(
    r"\s*(?:(?i:hi|hello|hey|dear|greetings|good (?:morning|day))\b[^\n,:.!]{0,30}(?:[,:.!]+|(?=\n))"
    r"|[A-Z][\w?]+(?: [A-Z][\w?]+)?(?:,| ?--?)(?=[ \t]*(?:\n|\Z)))"
)
# "Cheers,", "Hope this helps, Ada"
_SIGN_OFF = re.compile(
    r"\n[ \t]*(?:(?:(?:best|kind|warm|many|with|all the) ){0,2}(?:regards|wishes|cheers|thanks|best|greetings|sincerely"
    r"|hth|br|yours|good luck|hope (?:this|that|it) helps)(?: again| in advance)?(?:[,.!]+ ?[\w?-]{0,20})?)[ \t]*(?=\n|\Z)",
    re.I,
)
_SIGNED_CHARACTERS = 500  # How far from the end a sign-off can be.


class Piece(NamedTuple):
    start: int
    end: int
    is_code: bool


def pieces_of(text: str, names: frozenset[str] = frozenset()) -> Iterator[Piece]:
    """Without the greeting, or the sign-off of an author with these names."""
    greeting = _GREETING.match(text)
    lines = _LINE.finditer(text, greeting.end() if greeting else 0, _signed_at(text, names))
    for kind, run in groupby(lines, key=lambda line: _kind(line[0])):
        spans = [line.span() for line in run]
        start, end = spans[0][0], spans[-1][1]
        if kind == "code":
            yield Piece(start, end, True)
        elif kind == "prose":
            yield from (Piece(*sentence.span(), False) for sentence in _SENTENCE.finditer(text, start, end))


def _kind(line: str) -> str:
    if not line.strip():
        return "blank"
    return "code" if line.startswith(("    ", "\t")) or is_machine_line(line) else "prose"


def _signed_at(text: str, names: frozenset[str]) -> int:
    tail = max(0, len(text) - _SIGNED_CHARACTERS)
    for sign_off in _SIGN_OFF.finditer(text, tail):
        if text[: sign_off.start()].strip() and not re.search(r"\n.{60}", text[sign_off.end() :][:120]):
            return sign_off.start()
    for line in _LINE.finditer(text, tail):
        words = re.findall(r"[^\W_]{2,}", line[0].casefold())
        if line.start() > tail and words and names.issuperset(words):
            return line.start()
    return len(text)
