"""What is kept of each record for the engine, and for ranking."""

from array import array
from collections.abc import Sequence

from msgspec import Struct, msgpack

from seenit_index.engines import Entry
from seenit_index.keys import day_of, keys_of
from seenit_index.words import fingerprints, words_of
from seenit_ingest.records import Record


class Profile(Struct, array_like=True):
    """A record boiled down, so that a hundred candidates can be ranked without reading their threads."""

    master: str | None
    replies: int
    length: int
    vocabulary: bytes


decode_profile = msgpack.Decoder(Profile).decode


def indexed(record: Record, texts: Sequence[str]) -> tuple[Entry, bytes]:
    """A record's entry and its encoded profile. `texts` are its messages, without what they repeat."""
    errors = [error for problem in record.problems for error in problem.symptom.errors]
    extra = [record.title, *(f"{error.text} {' '.join(error.subjects)}" for error in errors)]
    words = words_of("\n".join([*extra, *texts]))
    vocabulary = array("I", fingerprints(set(words))).tobytes()
    profile = Profile(record.duplicate_of, len(record.messages) - 1, len(words), vocabulary)
    return Entry(record.id, " ".join(words), keys_of(record), day_of(record.date)), msgpack.encode(profile)
