"""Archive bytes to text."""

from bs4.dammit import UnicodeDammit


def decode(data: bytes, charset: str | None = None) -> str:
    """Decode by the byte-order mark, else the declared charset, else UTF-8, else Windows-1252."""
    encodings = [*([charset] if charset else []), "utf-8", "windows-1252", "latin-1"]
    return (UnicodeDammit(data, user_encodings=encodings).unicode_markup or "").replace("\r\n", "\n")
