"""Archive bytes to text."""


def decode(data: bytes, charset: str | None = None) -> str:
    """Decode by the byte-order mark, else the declared charset, else UTF-8, else Windows-1252."""
    from bs4.dammit import UnicodeDammit  # Slow to import, and a run that finds nothing new decodes nothing.

    encodings = [*([charset] if charset else []), "utf-8", "windows-1252", "latin-1"]
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup if data else None  # It warns of no bytes.
    return (text or "").replace("\r\n", "\n")


def storable(text: str) -> str:
    """Without the NULs and lone surrogates that SQLite and JSON refuse."""
    return text.replace("\0", "").encode(errors="replace").decode()
