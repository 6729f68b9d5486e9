"""Which of the attachments that pipermail scrubbed are worth a request: a message's body, or its log."""

import re
from collections.abc import Iterator

from seenit_ingest.limits import MESSAGE_BYTES

STUB_CHARACTERS = 800
# URL: <https://example.org/pipermail/dev/attachments/20190305/0a1b2c3d/attachment.obj>
STUB_ADDRESS = re.compile(
    r"^U[Rr][Ll] ?: .{0,400}?/(attachments/\d{8}/[0-9a-f]{8}/\w[\w-]{0,80}(?:\.\w{1,12})?)", re.MULTILINE | re.ASCII
)
# A stub is the whole body when only the headers, or the start of an article, come before it.
BODY_START = re.compile(r"(?:^(?:Message-I[Dd]|Subject): .*\n(?:[ \t].*\n)*\n|<PRE>)\s*(?:-+ next part -+\s*)?\Z", re.M)
FIELD = re.compile(r"^(Name|Type|Size) ?: (.*)", re.MULTILINE)  # Type: text/x-log
# Mailers send logs as application/octet-stream.
TEXT_NAME = re.compile(r"\.(?:log|txt|out|err|patch|diff|[oe]\d+)$|^(?:makefile|makevars|log|output)$", re.IGNORECASE)
NOT_CONTENT = ("text/html", "text/x-vcard", "text/vcard", "text/calendar")


def wanted_attachments(text: str) -> Iterator[str]:
    """Their paths in the archive. The stub's own host is ignored, as it may be anyone's."""
    for address in STUB_ADDRESS.finditer(text):
        # A stub opens with a line such as "An HTML attachment was scrubbed...", in the list's language.
        opening, dots, fields = text[max(0, address.start() - STUB_CHARACTERS) : address.start()].rpartition("...\n")
        is_body = BODY_START.search(opening[: max(opening.rfind("\n") + 1, opening.rfind("<PRE>") + 5)])
        if dots and _is_wanted(address[1], dict(FIELD.findall(fields)), is_body=bool(is_body)):
            yield address[1]


def _is_wanted(path: str, fields: dict[str, str], *, is_body: bool) -> bool:
    size = fields.get("Size", "").partition(" ")[0]
    if size.isdecimal() and int(size) > MESSAGE_BYTES:
        return False
    if path.endswith((".htm", ".html")):
        return is_body  # Otherwise it repeats the plain text.
    kind = fields.get("Type", "text/plain")
    return (kind.startswith("text/") and kind not in NOT_CONTENT) or bool(TEXT_NAME.search(fields.get("Name", "")))
