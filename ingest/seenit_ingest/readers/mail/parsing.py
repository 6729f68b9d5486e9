"""One raw mail to one message."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE

from seenit_ingest import limits
from seenit_ingest.decoding import decode, storable
from seenit_ingest.documents import Document
from seenit_ingest.errors import UnreadableError
from seenit_ingest.identity import id_of
from seenit_ingest.messages import Message
from seenit_ingest.readers.mail import headers
from seenit_ingest.readers.mail.bodies import Body, mime_body


def raw_bytes(document: Document) -> bytes:
    """Mail is parsed as bytes, since each message and part has its own charset."""
    if document.data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return document.text.encode()
    return document.data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")


def parse(raw: bytes, received: str = "") -> Message:
    if len(raw) > limits.MESSAGE_BYTES:
        raise UnreadableError(f"larger than {limits.MESSAGE_BYTES // limits.MEGABYTE} MB")
    block, _, rest = raw.partition(b"\n\n")
    fields = headers.parse(storable(decode(block)))
    try:
        body = (
            mime_body(raw) if "content-type" in fields or "content-transfer-encoding" in fields else Body(decode(rest))
        )
    except RecursionError:
        raise UnreadableError("its MIME parts are nested too deeply") from None
    author = headers.author(fields.get("from", ""))
    subject = storable(headers.words(fields.get("subject", "")))
    date = headers.date(fields.get("date", "")) or headers.date(received)
    text = storable(body.text).strip("\n").rstrip()
    key = headers.key(fields.get("message-id", "")) or id_of(f"{author} {date} {subject} {text}")
    return Message(
        key=key,
        author=author and storable(author),
        date=date,
        text=text,
        subject=subject or None,
        parents=headers.parents(fields, key),
    )
