"""GCC and Clang."""

from functools import partial

from seenit_ingest.diagnostics.rule import Rule

rule = partial(Rule, tool="cc", stage="compile")

RULES = (
    rule(
        "missing-header",
        "such file",
        r"error: (?P<subject>\S+): No such file",
        "a.c:1:9: fatal error: sea.h: No such file or directory",
        form="header",
    ),
    rule(
        "missing-header",
        "found file",
        r"error: '(?P<subject>\S+)' file not found",
        "a.c:1:9: fatal error: 'sea.h' file not found",
        form="header",
        tool="clang",
    ),
    rule(
        None,
        "error",
        r":\d+: (?:fatal )?error: (?P<message>.+)",
        "a.c:1:9: error: lvalue required as increment operand",
    ),
)
