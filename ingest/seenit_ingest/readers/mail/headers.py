"""Header fields to plain values. The `email` package's own parser would take most of an ingest's time for these."""

import re
from datetime import UTC, datetime, timedelta
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import parsedate_tz

from seenit_ingest import limits
from seenit_ingest.decoding import decode

Headers = dict[str, str]  # By lower-case name, unfolded, not decoded.

_FIELD = re.compile(r"^([!-9;-~]+):(.*(?:\n[ \t].*)*)", re.MULTILINE)  # Subject: a line\n that is folded
_ENCODED_WORDS = re.compile(
    r"=\?[\w*:.-]+\?[bq]\?[^?]*\?=(?: ?=\?[\w*:.-]+\?[bq]\?[^?]*\?=)*", re.I
)  # =?utf-8?q?Zo=C3=AB?=
_BRACKETED = re.compile(r"<([^<>]+)>")  # <1234@example.org>
_NAME_FIRST = re.compile(r"([^<]*)<([^<>]*)>")  # Ada Byron <ada@example.org>
_NAME_LAST = re.compile(r"([^(]*)\((.*)\)")  # ada at example.org (Ada Byron)
_VIA_LIST = re.compile(r" via [\w.-]+$")  # Ada Byron via tools-dev


def parse(block: str) -> Headers:
    """Of a repeated field, the first is kept."""
    return {name.lower(): " ".join(value.split()) for name, value in reversed(_FIELD.findall(block))}


def words(value: str) -> str:
    """A value with its encoded words decoded."""
    return " ".join(_ENCODED_WORDS.sub(_decoded, value).split()) if "=?" in value else value


def _decoded(run: re.Match[str]) -> str:
    try:
        parts = decode_header(run[0])
    except (HeaderParseError, UnicodeError):
        return run[0]
    return "".join(decode(part, charset) if isinstance(part, bytes) else part for part, charset in parts)


def author(value: str) -> str | None:
    """The sender's name, or the address when there is none. Archives disguise addresses, each in its own way."""
    name, address = "", value
    if found := _NAME_LAST.fullmatch(value) if "<" not in value.partition("(")[0] else None:
        address, name = found.groups()
    elif found := _NAME_FIRST.match(value):
        name, address = found.groups()
    name = words(name).replace("\\", "").strip("\"' ")
    return _VIA_LIST.sub("", name).strip("\"' ") or address.strip().replace(" at ", "@") or None


def date(value: str) -> str | None:
    """UTC. A date with no zone is taken as UTC already."""
    try:
        if not (parts := parsedate_tz(value)):
            return None
        year = parts[0] + 1900 if parts[0] < 1000 else parts[0]  # Some mailers wrote 2000 as 100.
        moment = datetime(year, *parts[1:5], min(parts[5], 59), tzinfo=UTC) - timedelta(seconds=parts[9] or 0)
    except (ValueError, OverflowError, IndexError):
        return None
    return moment.isoformat().replace("+00:00", "Z") if 1970 < moment.year < 2100 else None


def key(value: str) -> str | None:
    """A Message-ID without its brackets, or the spaces that folding put in it."""
    found = _BRACKETED.search(value)
    return (found[1] if found else value.strip("<>")).replace(" ", "") or None


def parents(headers: Headers, own_key: str) -> tuple[str, ...]:
    """The ancestors' keys, the direct parent last."""
    keys = _keys(headers.get("references", ""))
    reply_to = headers.get("in-reply-to", "")
    # Prose names the parent's author too: Message from Ada <ada@example.org> of "5 Mar 2019" <1234@example.org>
    candidates = _keys(reply_to)[:1] if reply_to.startswith("<") else _keys(reply_to)[-1:]
    if not reply_to.startswith("<") and (keys or _is_senders_address(reply_to)):
        candidates = []
    keys = [key for key in dict.fromkeys(keys) if key != own_key and key not in candidates]
    keys += [key for key in candidates if key != own_key]
    return tuple(keys if len(keys) <= limits.MAIL_PARENTS else [keys[0], *keys[1 - limits.MAIL_PARENTS :]])


def _keys(value: str) -> list[str]:
    return [found.replace(" ", "") for found in _BRACKETED.findall(value) if found.strip()]


def _is_senders_address(prose: str) -> bool:
    """Whether the only thing in brackets is a person, which would tie every reply to them into one thread."""
    keys = _keys(prose)
    return len(keys) == 1 and not any(character.isdigit() for character in keys[0].partition("@")[0])
