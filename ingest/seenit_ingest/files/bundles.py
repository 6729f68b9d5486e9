"""Zip and tar bundles, unpacked so that their pages can find their neighbours."""

import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from io import BufferedIOBase
from pathlib import Path, PurePosixPath
from typing import Any

from seenit_ingest.documents import Skipped
from seenit_ingest.errors import UnreadableError
from seenit_ingest.files.compression import STREAM_ERRORS, Allowance, blocks, peek, reason_for

# zipfile raises RuntimeError for a password or an unknown method, and ValueError for some damage.
_BUNDLE_ERRORS = (*STREAM_ERRORS, tarfile.TarError, zipfile.BadZipFile, RuntimeError, ValueError)

_Members = Iterator[tuple[str, Callable[[], Any]]]  # Each regular file's name, and a way to open it.


def is_bundle(stream: BufferedIOBase) -> bool:
    start = peek(stream)
    return start.startswith(b"PK\x03\x04") or start[257:263] in (b"ustar\0", b"ustar ")


def unpack(stream: BufferedIOBase, name: str, folder: Path, allowance: Allowance) -> Iterator[Skipped]:
    """Write the bundle's regular files below `folder`, and yield what went wrong."""
    try:
        for member, opener in _zip_members(stream) if peek(stream).startswith(b"PK\x03\x04") else _tar_members(stream):
            allowance.spend(files=1)
            if problem := _extract(member, opener, folder, allowance):
                yield Skipped(f"{name}/{member.encode(errors='replace').decode()}", problem)
    except _BUNDLE_ERRORS as error:
        yield Skipped(name, reason_for(error))


def _extract(member: str, opener: Callable[[], Any], folder: Path, allowance: Allowance) -> str | None:
    parts = PurePosixPath(member.replace("\\", "/").lstrip("/")).parts
    target = folder.joinpath(*parts)
    if ".." in parts or not target.is_relative_to(folder):
        return "its path leads out of the bundle"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with opener() as source, target.open("wb") as copy:
            copy.writelines(blocks(source, allowance))
    except UnreadableError:
        target.unlink()
        raise
    except _BUNDLE_ERRORS as error:
        return reason_for(error)
    return None


def _zip_members(stream: BufferedIOBase) -> _Members:
    with zipfile.ZipFile(stream) as bundle:
        for member in bundle.infolist():
            is_link = member.external_attr >> 28 == 0o12
            if not member.filename.endswith("/") and not is_link:
                yield member.filename, partial(bundle.open, member)


def _tar_members(stream: BufferedIOBase) -> _Members:
    with tarfile.TarFile(fileobj=stream) as bundle:
        for member in bundle:
            if member.isfile():
                yield member.name, partial(bundle.extractfile, member)
