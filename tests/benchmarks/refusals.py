"""Input past each limit, given to the real command under a cap on memory and time. Linux only.

    PYTHONPATH=tests python tests/benchmarks/refusals.py

The exit status is 1 unless each is refused with a message.
"""

import gzip
import resource
import subprocess
import sys
import tempfile
import time
from functools import reduce
from pathlib import Path

from archives import command, mail, note
from ingest.files.test_walking import zipped
from seenit_ingest import limits
from seenit_ingest.limits import MEGABYTE

MOST_BYTES, MOST_SECONDS = 2_000 * MEGABYTE, 30
PAGE = b'<html><body id="phpbb"><div class="postbody"><div class="content">'
LINE = b"words " * 20 + b"\n"


def lines(size):
    return LINE * (size // len(LINE) + 1)


def nested(wrap, times):
    return reduce(lambda data, _: wrap(data), range(times + 1), mail("a").encode())


INPUTS = {
    "a large file": ("ingest", lambda: PAGE + lines(limits.DOCUMENT_BYTES)),
    "a large mail": ("ingest", lambda: mail("a").encode() + lines(limits.MESSAGE_BYTES)),
    "a large note": ("ingest", lambda: note("A", "error: a", lines(limits.NOTE_CHARS).decode()).encode()),
    "many tags": ("ingest", lambda: PAGE + b"<br>" * (limits.HTML_TAGS + 1)),
    "deep tags": ("ingest", lambda: PAGE + b"<div>" * 10 * limits.HTML_DEPTH),
    "deep JSON": ("ingest", lambda: b'{"bugs": [{"id": 1, "summary": "a", "comments": ' + b"[" * 100_000),
    "a gzip bomb": ("ingest", lambda: gzip.compress(lines(10 * MEGABYTE)) * 1_000),
    "a zip bomb": ("ingest", lambda: zipped({"inner.gz": gzip.compress(bytes(10 * MEGABYTE)) * 1_000})),
    "layers of gzip": ("ingest", lambda: nested(gzip.compress, limits.COMPRESSION_LAYERS)),
    "bundles in bundles": ("ingest", lambda: nested(lambda data: zipped({"a": data}), limits.BUNDLE_DEPTH)),
    "a large paste": ("search --file", lambda: lines(limits.PASTE_BYTES)),
}


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))


def is_refused(name, folder):
    arguments, content = INPUTS[name]
    (folder / "input").write_bytes(content())
    started = time.monotonic()
    done = subprocess.run(
        command(folder / "kb", *arguments.split(), "input"),
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=MOST_SECONDS,
        preexec_fn=cap,
    )
    print(f"{name:<20}{time.monotonic() - started:5.1f} s  {done.stderr.strip()}", flush=True)
    is_explained = done.stderr and not any(sign in done.stderr for sign in ("Traceback", "reader failed"))
    return done.returncode in (1, 2) and is_explained


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        refused = [is_refused(name, Path(tempfile.mkdtemp(dir=scratch))) for name in INPUTS]
    sys.exit(not all(refused))
