"""Lines that say only that something failed."""

from functools import partial

from seenit_ingest.diagnostics.rule import Rule, Strength

rule = partial(Rule, stage="build", strength=Strength.ECHO)

RULES = (
    rule(
        "link-failed",
        "returned ld|linker failed",
        r"ld returned \d+ exit|linker command failed",
        "collect2: error: ld returned 1 exit status",
        tool="ld",
    ),
    rule("make-failed", "error", r"\*\*\* \[.*\] Error \d+", "make: *** [all] Error 2", tool="make"),
)
