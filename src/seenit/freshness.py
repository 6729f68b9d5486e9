"""Fingerprints of the installed rules and starter notes, by which a knowledge base notices an upgrade."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

import seenit_corpus

STARTER_FOLDER = Path(seenit_corpus.__file__).with_name("notes")


@cache
def rules() -> str:
    return "1"


@cache
def starter_notes() -> str:
    return _fingerprint(STARTER_FOLDER.glob("*.md"))


def _fingerprint(paths: Iterable[Path]) -> str:
    return sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()[:16]
