"""A paste in, ranked hits out."""

from collections.abc import Collection
from typing import Protocol

from msgspec import structs

from seenit_index.engines import Reader, Request
from seenit_index.hits import Hit, Match
from seenit_index.keys import Filters, day_of, fault_key, signature_key
from seenit_index.words import words_of
from seenit_ingest.records import Extraction, RecordHead


class Records(Protocol):
    """What ranking asks of the store."""

    def head(self, id: str) -> RecordHead: ...

    def profiles(self, ids: Collection[str]) -> dict[str, bytes]: ...

    def duplicate_counts(self, ids: Collection[str]) -> dict[str, int]: ...


def search(
    index: Reader, records: Records, text: str, paste: Extraction, filters: Filters, limit: int, explain: bool
) -> list[Hit]:
    error = paste.errors[0] if paste.errors else None
    words = dict.fromkeys(words_of(error.text if error else text)[:60], 1.0)
    since = day_of(filters.since.isoformat() if filters.since else None)
    tiers: list[tuple[Match, list[list[str]]]] = [("related", [])]
    if error:
        tiers.insert(0, ("similar", [[fault_key(error.fault, general=True)]]))
        tiers.insert(0, ("same", [[signature_key(signature) for signature in error.signatures]]))
    hits: dict[str, Hit] = {}
    for match, groups in tiers:
        found = dict(index.candidates(Request(words, limit, [*groups, *filters.groups()], since)))
        for id in sorted(records.profiles(found), key=found.__getitem__, reverse=True):
            hits.setdefault(
                id, Hit(**structs.asdict(records.head(id)), score=found[id], match=match, error=0 if error else None)
            )
    return [hit for hit in hits.values() if filters.private or not hit.private][:limit]
