"""Test runners."""

from functools import partial

from seenit_ingest.diagnostics.rule import Rule, Strength

rule = partial(Rule, stage="test", strength=Strength.EFFECT)

RULES = (
    rule(
        "test-failed",
        "fail",
        r"^\W{0,6}(?:FAIL(?:ED)?|Failed)\s?(?::|\]|\s) ?(?P<subject>[\w./:-]*[A-Za-z][\w./:-]+)",
        "FAIL: test_high_tide",
        form="file",
    ),
)
