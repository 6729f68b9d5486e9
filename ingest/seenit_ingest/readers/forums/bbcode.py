"""Quotes and code that a forum shows as raw BBCode, as happens to posts that were moved from another engine."""

import re

from seenit_ingest.readers.html import FENCE

_CLOSING = re.compile(r"\[/(?:quote|code)\]", re.I)
_INNERMOST = re.compile(
    rf"^{FENCE}$(?s:.*?)^{FENCE}$|^>.*"  # Real code and quotes stay as they are.
    # [quote="ada"]It fails[/quote]
    r"|\n?\[(?P<tag>quote|code)(?:=[^\]\n]{0,100})?\](?P<content>(?s:(?!\[/?(?P=tag)[\]=]).)*+)\[/(?P=tag)\] ?\n?",
    re.I | re.M,
)
_DEEPEST = 8


def rendered(text: str) -> str:
    for _ in range(_DEEPEST):
        if not _CLOSING.search(text):
            break
        text = _INNERMOST.sub(_block, text).strip("\n")
    return text


def _block(found: re.Match[str]) -> str:
    if not found["tag"]:
        return found[0]
    lines = found["content"].strip("\n").split("\n")
    is_code = found["tag"].lower() == "code"
    return "\n".join(["", *([FENCE, *lines, FENCE] if is_code else (f"> {line}".rstrip() for line in lines)), ""])
