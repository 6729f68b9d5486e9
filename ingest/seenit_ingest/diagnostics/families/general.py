"""Programs that no other rule knows."""

from functools import partial

from seenit_ingest.diagnostics.rule import Rule, Strength

rule = partial(Rule, None, strength=Strength.EFFECT)

RULES = (
    rule(
        "error",
        r":\d+:? (?:fatal )?(?:error|ERROR|Error): (?P<message>.+)",
        "quay.idl:4: error: the interface has no methods",
        stage="compile",
    ),
    rule(
        "error", r"^\s*\d+:\d+\x20+error\x20+(?P<message>.+)", "  4:9  error  Missing semicolon  semi", stage="compile"
    ),
    rule(
        "error|fatal",
        r"(?:^[^\w\n]{0,8}|[^\s:]:\x20+|\]\x20)(?:(?:Fatal|FATAL|fatal|Internal)(?: (?:error|ERROR|Error))?|ERROR|Error|error)(?: \(\w+\))?\x20?[:!](?:\x20*\n){0,2}\x20*(?P<message>\S.*)",
        "tidec: error: the gauge has no readings",
    ),
    rule(
        "error|fatal",
        r"^\[ ?(?:ERROR|error|FATAL) ?\]:?\x20+(?P<message>.+)",
        "[ERROR] The gauge has no readings",
        strength=Strength.VAGUE,
    ),
    rule(
        "such file|denied permission",
        r"^(?:\S+:\x20)+(?:line \d+: \S+ )?(?P<message>[^:\n]{0,200}:?\x20?(?:No such file or directory|Permission denied))",
        "cp: cannot stat 'tides.dat': No such file or directory",
        strength=Strength.VAGUE,
    ),
    rule(
        "error",
        r"\berror(?: message)?(?: says| saying| is)?:? \"(?P<message>[A-Za-z][^\"]{15,300})\"",
        'It stops with the error "The gauge has no readings".',
        strength=Strength.VAGUE,
    ),
)
