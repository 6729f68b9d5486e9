"""Programs that no other rule knows."""

from functools import partial

from seenit_ingest.diagnostics.rule import Rule, Strength

rule = partial(Rule, strength=Strength.EFFECT)

RULES = (
    rule(
        None,
        "error",
        r":\d+:? (?:fatal )?(?:error|ERROR|Error): (?P<message>.+)",
        "quay.idl:4: error: the interface has no methods",
        stage="compile",
    ),
    rule(
        None,
        "error|fatal",
        r"(?:^\W{0,8}|[^\s:]: )(?:(?:Fatal|FATAL|fatal|Internal)(?: (?:error|ERROR|Error))?|ERROR|Error|error)(?: \(\w+\))?\s?[:!\]] (?P<message>.+)",
        "tidec: error: the gauge has no readings",
    ),
)
