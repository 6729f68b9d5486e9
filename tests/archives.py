"""Invented archives, and ways to look at a knowledge base."""

import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import msgspec

NO_MESH = "/usr/bin/ld: cannot find -lmesh"
NO_HEADER = "solver.c:3:10: fatal error: lattice.h: No such file or directory"


def mail(key, body="Hello.", subject="The solver does not link", parent=None, author="Ada", day="2019-03-04", hour=9):
    """One mail of an mbox."""
    time = datetime.fromisoformat(day).replace(tzinfo=UTC) + timedelta(hours=hour)
    reply = f"In-Reply-To: <{parent}@example.org>\n" if parent else ""
    return (
        f"From {author.lower()}@example.org {time.ctime()}\nFrom: {author} <{author.lower()}@example.org>\n"
        f"Date: {format_datetime(time)}\nSubject: {subject}\nMessage-ID: <{key}@example.org>\n{reply}\n{body}\n\n"
    )


def thread(name, report, advice=None, is_confirmed=True, subject=None, day="2019-03-04"):
    """A question, with an answer and the asker's thanks if there is advice. Keys are NAME1, NAME2 and NAME3."""
    posts = [("Ada", report), ("Bo", advice), ("Ada", advice and is_confirmed and "Thanks, that fixed it.")]
    return "".join(
        mail(f"{name}{n}", text, subject or f"Trouble with {name}", n > 1 and f"{name}{n - 1}", author, day, n)
        for n, (author, text) in enumerate(posts, 1)
        if text
    )


def bug(number, *comments, changed="2019-03-04T09:00:00Z", **fields):
    """One line of Bugzilla's REST JSON."""
    posts = [
        {
            "count": n,
            "creator": "bo@example.org" if n % 2 else "ada@example.org",
            "creation_time": changed,
            "text": text,
        }
        for n, text in enumerate(comments)
    ]
    stated = {"summary": f"Bug number {number}", "product": "Grid", "status": "NEW", "resolution": "", **fields}
    times = {"creation_time": "2019-03-04T09:00:00Z", "last_change_time": changed}
    return json.dumps({"id": number, **stated, **times, "comments": posts}) + "\n"


def note(title, error, fix, **fields):
    head = {"title": title, "errors": [error], **fields}
    return "".join(
        ["---\n", *(f"{key}: {json.dumps(value)}\n" for key, value in head.items()), f"---\n\n## Fix\n\n{fix}\n"]
    )


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def exported(kb):
    return [msgspec.to_builtins(record) for record in kb.records()]


def threads(kb):
    """Each record as the short keys of its messages."""
    return sorted([message.key.removesuffix("@example.org") for message in record.messages] for record in kb.records())


def record_with(kb, key):
    (record,) = (one for one in kb.records() if f"{key}@example.org" in (message.key for message in one.messages))
    return record


def command(folder, *arguments):
    return [sys.executable, "-m", "seenit", "--kb", str(folder), *map(str, arguments)]


def seenit(folder, *arguments, status=0, input="", **options):
    """Run the real program, which must end with this status and no traceback."""
    done = subprocess.run(command(folder, *arguments), input=input, capture_output=True, text=True, **options)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
    return done
