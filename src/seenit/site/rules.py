"""The tables of `seenit_ingest.diagnostics`, for the port of its engine in assets/diagnostics/."""

import re
from collections.abc import Iterable
from types import ModuleType

from msgspec import structs

from seenit_ingest import diagnostics, limits
from seenit_ingest.diagnostics import blocks, cues, families, repair, scan, subjects, wraps
from seenit_ingest.diagnostics.rule import Strength


def tables() -> dict[str, object]:
    """Every public constant of the engine by its Python name, so that a changed pattern needs no change here."""
    modules = (limits, diagnostics, blocks, cues, repair, scan, subjects, wraps)
    rules = [
        {name: value for name, value in structs.asdict(rule).items() if name not in ("pattern", "example")}
        | {"source": rule.source}
        for rule in families.RULES
    ]
    return {
        **{name: value for module in modules for name, value in _constants(module)},
        "RULES": rules,
        "STEMS": [stem.decode() for stem in cues.STEMS],
        "STRENGTHS": {strength.name: strength.value for strength in Strength},
    }


def _constants(module: ModuleType) -> Iterable[tuple[str, object]]:
    for name, value in vars(module).items():
        if re.fullmatch(r"[A-Z][A-Z_]*", name):
            yield name, sorted(filter(None, value)) if isinstance(value, frozenset) else value
