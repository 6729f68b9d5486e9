"""Many mails in one file: pipermail's text volumes, and the mbox of any other archive or mail program."""

import re
from collections.abc import Iterator

from seenit_ingest.documents import Document, Skipped
from seenit_ingest.errors import UnreadableError
from seenit_ingest.files.pieces import FIRST_SEPARATOR, NEXT_SEPARATOR
from seenit_ingest.readers import Priority, Reader, Reading
from seenit_ingest.readers.mail.parsing import parse, raw_bytes

_ESCAPED_FROM = re.compile(rb"\n>(>*From )")  # >>From the log


def _recognises(document: Document) -> bool:
    return FIRST_SEPARATOR.match(document.head[:1000].encode()) is not None


def _read(document: Document) -> Iterator[Reading]:
    for separator, raw in _split(raw_bytes(document)):
        try:
            yield parse(raw, separator[-24:])
        except UnreadableError as error:
            yield Skipped(document.name, f"the message after {separator!r}: {error}")


def _split(data: bytes) -> Iterator[tuple[str, bytes]]:
    first = FIRST_SEPARATOR.match(data)
    separators = [*([first] if first else []), *NEXT_SEPARATOR.finditer(data, first.end() if first else 0)]
    for separator, end in zip(separators, [*(one.start() for one in separators[1:]), len(data)], strict=False):
        raw = data[separator.end() : end]
        # Only mboxrd escapes a quoted "From " as well.
        raw = _ESCAPED_FROM.sub(rb"\n\1", raw) if b"mboxrd" in separator[0] else raw.replace(b"\n>From ", b"\nFrom ")
        yield separator[0].strip().decode(errors="replace"), raw


READER = Reader(_recognises, _read, Priority.CONTAINER)
