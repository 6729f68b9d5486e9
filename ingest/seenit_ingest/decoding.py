"""Archive bytes to text."""


def decode(data: bytes, charset: str | None = None) -> str:
    """Decode by the byte-order mark, else `charset`, UTF-8, what a page declares, or Windows-1252."""
    from bs4 import dammit  # Slow to import, and a run that finds nothing new decodes nothing.

    declared = dammit.EncodingDetector.find_declared_encoding(data[:2048], is_html=True)
    encodings = [name for name in (charset, "utf-8", declared, "windows-1252", "latin-1") if name]
    text = dammit.UnicodeDammit(data, user_encodings=encodings).unicode_markup if data else None  # It warns of none.
    # Where there are line feeds, a lone carriage return is a progress bar's, and ends no line.
    return text.replace("\r\n" if "\n" in text else "\r", "\n") if text else ""


def storable(text: str) -> str:
    """Without the NULs and lone surrogates that SQLite and JSON refuse."""
    return text.replace("\0", "").encode(errors="replace").decode()
