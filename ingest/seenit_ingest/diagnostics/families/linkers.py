"""GNU ld, gold, lld and Apple's ld."""

from functools import partial

from seenit_ingest.diagnostics.rule import Rule

rule = partial(Rule, tool="linker", stage="link")

RULES = (
    rule(
        "undefined-symbol",
        "undefined reference",
        r"undefined reference to (?:symbol )?'(?P<subject>[^']+)'",
        "a.c:(.text+0x9): undefined reference to `tide'",
        form="symbol",
    ),
    rule(
        "undefined-symbol",
        "undefined symbol",
        r"error: undefined symbol: (?P<subject>.+)",
        "ld.lld: error: undefined symbol: tide",
        form="symbol",
    ),
    rule(
        "missing-library",
        "find|found",
        r"(?:(?:cannot|unable to) find(?: library)?|library not found for) -l(?P<subject>[^\s:]+)",
        "ld: cannot find -ltide",
        form="library",
    ),
)
