"""The tables of `seenit_ingest.diagnostics`, for the port of its engine in assets/diagnostics/."""

import re

from msgspec import structs

from seenit_ingest import diagnostics, limits
from seenit_ingest.diagnostics import blocks, cues, last_words, page, ranking, repair, scan, subjects, wraps
from seenit_ingest.diagnostics.rule import Rule, Strength

_MODULES = (limits, diagnostics, blocks, cues, last_words, page, ranking, repair, scan, subjects, wraps)
_CONSTANT = re.compile(r"[A-Z][A-Z_]*")


def tables() -> dict[str, object]:
    """Every public constant of the engine by its Python name, so that a changed pattern needs no change here."""
    constants = {
        name: value for module in _MODULES for name, value in vars(module).items() if _CONSTANT.fullmatch(name)
    }
    strengths = {strength.name: strength.value for strength in Strength}
    return {name: _plain(value) for name, value in constants.items()} | {"Strength": strengths}


def _plain(value: object) -> object:
    match value:
        case Rule():
            fields = structs.asdict(value) | {"source": value.source}
            return {name: one for name, one in fields.items() if name not in ("pattern", "example") and one is not None}
        case frozenset():
            return sorted(filter(None, value))
        case tuple():
            return list(map(_plain, value))
        case bytes():
            return value.decode()
    return value
