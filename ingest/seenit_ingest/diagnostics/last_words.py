"""Many programs fail without saying "error". What they printed last, just above the echo, is then the best clue."""

from collections.abc import Sequence

from seenit_ingest.diagnostics.families.general import TROUBLE
from seenit_ingest.diagnostics.page import Span
from seenit_ingest.diagnostics.rule import Rule, Strength, compiled

LAST_WORDS = Rule(
    None,
    "",
    r"[A-Za-z]{2}\S*\s.*[A-Za-z]{2}",
    "the gauge has no readings",
    strength=Strength.VAGUE,
    hint="This line does not call itself an error. It is among the last that the failed command printed.",
)
# The echoes of programs that only run other programs, with how many lines above each the last words may be.
REACH = {"step-failed": 40, "script-failed": 20, "make-failed": 1}

NOISE = "|".join(
    [
        r"^(?:travis_|##\[|::endgroup|npm ERR!|info Visit|error Command failed|ninja: |\++ ?\w)|exit status \d+$",
        r"^\S*make(?:\[\d+\])?: |recipe for target",
        r"^\s*(?:at |from |File \"|#\d+ )|^\s*\S+:\d+:in |^\s+\S+:\d+:? ?(?:in |\S+$)",  # A stack frame
        r"\b(?:Total time|Done in|Finished|Ran all|Time:|Wrote )|^\(?See ",
        r"\b(?:I|[Mm]y|me|[Ww]e)\b|(?:with|error|message|follows|following|this|get)\W*$",  # Someone who pastes a log
    ]
)
# Above these, the failed command has printed nothing.
COMMAND = r"^\$ |^The command \"|^\S*(?:cc|\+\+|clang\S*|fortran|libtool:?|sh) |\s-[cIo]\b|\s-[DILW]\S"


def last_words(lines: Sequence[str], echo: Span, floor: int) -> list[Span]:
    """Above an echo, the first and last lines that speak of trouble, and the last that says anything.

    Lines up to `floor` belong to other diagnostics.
    """
    said: list[int] = []
    for index in range(echo.start - 1, max(echo.start - 1 - REACH.get(echo.rule.fault or "", 0), floor), -1):
        line = lines[index][:200]
        if compiled(NOISE).search(line):
            continue
        if compiled(COMMAND).search(line):
            break
        if compiled(LAST_WORDS.source).search(line):
            said.append(index)
    troubled = [index for index in said if compiled(TROUBLE).search(lines[index][:200])]
    chosen = dict.fromkeys([*troubled[-1:], *troubled[:1], *said[:1]])
    return [Span(LAST_WORDS, {"message": lines[index]}, index, index, index, index) for index in chosen]
