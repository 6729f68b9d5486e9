"""The dynamic loaders."""

from functools import partial

from seenit_ingest.diagnostics.rule import Rule

rule = partial(Rule, tool="loader", stage="load")

RULES = (
    rule(
        "undefined-symbol",
        "undefined symbol",
        r"undefined symbol: (?P<subject>\w+)",
        "libsea.so: undefined symbol: tide",
        form="symbol",
    ),
    rule(
        "missing-shared-library",
        "shared cannot",
        r"(?<!\S)(?P<subject>\S+): cannot open shared object",
        "libsea.so: cannot open shared object file",
        form="shared-library",
    ),
)
