"""Many programs fail without saying "error". What they printed last, just above the echo, is then the best clue."""

from collections.abc import Sequence

from seenit_ingest.diagnostics.page import Span
from seenit_ingest.diagnostics.rule import Rule, Strength, compiled

LAST_WORDS = Rule(None, "", r"[A-Za-z]{2}.*\s.*[A-Za-z]{2}", "the gauge has no readings", strength=Strength.VAGUE)
# The echoes of programs that only run other programs, with how many lines above each the last words may be.
REACH = {"step-failed": 60, "script-failed": 30, "make-failed": 2}

NOISE = "|".join(
    [
        r"^(?:travis_|##\[|::endgroup|npm ERR!|info Visit|error Command failed|exit status|ninja: |\++ ?\w)",
        r"^\S*make(?:\[\d+\])?: |recipe for target",
        r"^\s*(?:at |from |File \"|#\d+ )|^\s+\S+:\d+:? ?(?:in |\S+$)",  # A stack frame
        r"\b(?:Total time|Done in|Finished|Ran all|Time:)",
    ]
)
# Above these, the failed command has printed nothing.
COMMAND = r"^\$ |^The command \"|^\S*(?:cc|\+\+|clang\S*|fortran|libtool:?|sh) |\s-[cIo]\b|\s-[DILW]\S"


def last_words(lines: Sequence[str], echo: Span, floor: int) -> Span | None:
    """The last line above an echo that says something. Lines up to `floor` belong to other diagnostics."""
    for index in range(echo.start - 1, max(echo.start - 1 - REACH.get(echo.rule.fault or "", 0), floor), -1):
        line = lines[index]
        if compiled(NOISE).search(line):
            continue
        if compiled(COMMAND).search(line):
            break
        if compiled(LAST_WORDS.source).search(line[:200]):
            return Span(LAST_WORDS, {"message": line}, index, index, index, index)
    return None
