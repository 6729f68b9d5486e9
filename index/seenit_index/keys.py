"""The exact keys under which a record is filed: its errors, and what the filters ask for."""

from datetime import date

from msgspec import Struct

from seenit_ingest.identity import id_of
from seenit_ingest.records import RecordHead


class Filters(Struct, frozen=True, kw_only=True):
    """A hit must meet one value of each filter that has any."""

    toolchain: tuple[str, ...] = ()  # "gcc", or with the start of a version: "gcc 12".
    source: tuple[str, ...] = ()  # A source's name, or a kind such as "bugzilla".
    status: tuple[str, ...] = ()
    since: date | None = None
    private: bool = True  # Whether private notes may be hits.

    def groups(self) -> list[list[str]]:
        groups = [
            [_key("tool", tool.replace("@", " ").replace("=", " ")) for tool in self.toolchain],
            [_key("source", source) for source in self.source],
            # A duplicate answers with its master's status, which ranking checks.
            [_key("status", status) for status in self.status and (*self.status, "duplicate")],
        ]
        return [group for group in groups if group]


def signature_key(signature: str) -> str:
    return id_of(signature)


def fault_key(fault: str, *, general: bool = False) -> str:
    return id_of(f"{'general' if general else 'fault'} {fault}")


def day_of(iso_date: str | None) -> int:
    digits = (iso_date or "")[:10].replace("-", "")
    return int(digits) if digits.isdecimal() else 0


def keys_of(record: RecordHead) -> list[str]:
    keys = {_key("source", record.source.name), _key("source", record.source.kind)}
    for tool in record.toolchain:
        numbers = tool.version.split(".") if tool.version else []
        keys.update(_key("tool", f"{tool.name} {'.'.join(numbers[:count])}") for count in range(len(numbers) + 1))
    for problem in record.problems:
        keys.add(_key("status", problem.resolution.status))
        for error in problem.symptom.errors:
            keys.update(map(signature_key, error.signatures))
            keys.add(fault_key(error.fault, general=record.general))
    return sorted(keys)


def _key(field: str, value: str) -> str:
    return f"{field}={' '.join(value.lower().split())}"
