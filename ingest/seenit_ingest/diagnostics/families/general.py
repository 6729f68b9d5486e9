"""Programs that no other rule knows."""

from seenit_ingest.diagnostics.rule import Rule, Strength

RULES = (
    Rule(
        None,
        "error",
        r"(?:^|: )(?:\w*Error|ERROR|error)(?: in .*)?\s*: (?P<message>.+)",
        "tide: error: the gauge is dry",
        strength=Strength.EFFECT,
    ),
)
