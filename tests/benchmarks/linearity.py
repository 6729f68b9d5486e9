"""CPU time and peak memory at one size and at ten times that size. Linear work takes about ten times as much, or less.

    PYTHONPATH=tests python tests/benchmarks/linearity.py [lines] [threads] [files]

`lines` puts one long line of many shapes through the readers, `extract` and `search`, in this process.
`threads` and `files` run the real command, and take away what it costs on the smallest input.
The exit status is 1 if anything grew more than twice as fast as its input.
"""

import html
import json
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

from fuzz.targets import check_readers
from ingest.readers.forums import test_phpbb as phpbb
from ingest.readers.mail.archives import mail, mbox
from samples import BUG, FORMATS
from seenit import KnowledgeBase

SEENIT = str(Path(sys.executable).with_name("seenit"))
# A process inherits its parent's peak memory, so the command is started from a small one.
METER = """import resource, subprocess, sys
assert subprocess.run(sys.argv[1:], capture_output=True).returncode in (0, 1)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print([usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024])"""
GROWTH, WORST_GROWTH = 10, 20
NOISE_SECONDS, NOISE_MEGABYTES = 0.02, 5
LINE = 100_000
SHAPES = [
    *"aA1é-=_.:><([{'\"`\\/?@*#|&",
    *(" ", "\t", "\r", "a ", "a.", "a/", "a::", "1.2.", "> ", "a<b<", "\x1b[31m", "http://a/", "=?utf-8?q?", "a at b "),
    *("error: ", "a.c:1:2: ", "-I/usr/include ", "gcc 12 ", "_ZN4Grid", "undefined reference to `a' ", "It works. "),
]
CARRIERS = {  # Each puts a line where a format has its text, or its title.
    "mail": lambda line: mbox(mail(f"It fails:\n{line}"), mail(f"> {line}\nTry {line}", Message_ID="<2@example.org>")),
    "subject": lambda line: mail(Subject=line),
    "page": lambda line: FORMATS["phpbb-3.html"].replace("Then retry.", html.escape(line)),
    "json": lambda line: json.dumps(BUG | {"comments": [{"text": line}]}),
    "text": lambda line: f"It fails:\n{line}",
}


def compare(name, small, large, unit="s", noise=NOISE_SECONDS):
    growth = large / max(small, noise)
    print(f"{name:<52} {small:8.2f} {unit:<2} {large:8.2f} {unit:<2} {growth:5.1f}x", flush=True)
    return growth <= WORST_GROWTH


def cpu(function, text):
    started = time.process_time()
    function(text)
    return time.process_time() - started


def lines(folder):
    """For each stage, the shape that is slowest at 1 MB and the one that grows most from 100 kB."""
    command("--kb", folder / "notes", "ingest", "starter")
    search = KnowledgeBase(folder / "notes").search
    stages = {f"read {name}": lambda line, put=put: check_readers(put(line).encode()) for name, put in CARRIERS.items()}
    stages["extract"] = lambda line: KnowledgeBase.extract(f"gcc {line}\na.c:1:2: error: {line}\n")
    stages["search"] = lambda line: [search(f"why {line}"), search(f"ld: cannot find -l{line}")]
    for stage, function in stages.items():
        function("error: the first run compiles patterns")
        times = {
            shape: [cpu(function, shape * (size // len(shape))) for size in (LINE, GROWTH * LINE)] for shape in SHAPES
        }
        slowest = max(times, key=lambda shape: times[shape][1])
        steepest = max(times, key=lambda shape: times[shape][1] / max(times[shape][0], NOISE_SECONDS))
        for shape in dict.fromkeys([slowest, steepest]):
            yield compare(f"{stage}, a line of {shape!r}", *times[shape])


def command(*arguments):
    """CPU seconds with its workers, and the peak megabytes of the largest process."""
    return json.loads(subprocess.check_output([sys.executable, "-c", METER, SEENIT, *map(str, arguments)]))


def scaled(folder, name, content, usual, *commands):
    """Run each command on `content` of size 1, `usual` and ten times that."""
    costs = {arguments: [] for arguments in commands}
    for size in (1, usual, GROWTH * usual):
        file = Path(tempfile.mkdtemp(dir=folder)) / "input"
        with file.open("w", encoding="utf-8") as stream:
            stream.writelines(content(size))
        for arguments in commands:
            costs[arguments].append(command("--kb", file.with_name("kb"), *arguments.format(file).split()))
    for arguments, (idle, small, large) in costs.items():
        label = f"{arguments.split()[0]}, {usual:,} {name}"
        yield compare(label, small[0] - idle[0], large[0] - idle[0], noise=10 * NOISE_SECONDS)
        yield compare("", small[1] - idle[1], large[1] - idle[1], "MB", NOISE_MEGABYTES)


def post(number):
    """In turn a new error, advice on it, and thanks."""
    return (
        f"With gcc 12 I now get:\n\ngrid.c:3:10: fatal error: part{number}.h: No such file or directory\n\nAny idea?",
        f"> part{number - 1}.h: No such file or directory\n\nTry installing libpart{number}-dev, then run make again.",
        f"Thanks, that works for step {number}.",
    )[number % 3]


def mails(count, parent, subject=lambda _: "Link fails on the cluster"):
    for number in range(count):
        date = format_datetime(datetime(2019, 3, 5, tzinfo=UTC) + timedelta(minutes=number))
        above = parent(number) if number else None
        fields = {
            "Message_ID": f"<{number}@example.org>",
            "In_Reply_To": None if above is None else f"<{above}@example.org>",
            "From": "ada@example.org" if number % 3 != 1 else f"helper{number}@example.org",
        }
        yield mbox(mail(post(number), Date=date, Subject=subject(number), **fields)) + "\n"


def threads(folder):
    shapes = {
        "mails in a chain": lambda count: mails(count, lambda number: number - 1),
        "replies to one mail": lambda count: mails(count, lambda _: 0),
        "mails with one subject": lambda count: mails(count, lambda _: None),
        "comments on a bug": lambda count: [
            json.dumps(BUG | {"comments": [{"creator": f"user{one % 2}", "text": post(one)} for one in range(count)]})
        ],
    }
    for name, content in shapes.items():
        yield from scaled(folder, name, content, 500, "ingest {}", "export")


def files(folder):
    def log(count):
        yield from (f"gcc -O2 -c s{one}.c\ns{one}.c:1:9: warning: unused variable 't'\n" for one in range(count // 2))
        yield "/usr/bin/ld: cannot find -lgfortran\n"

    def page(count):
        return [phpbb.page("".join(phpbb.PROSILVER.replace("p31", f"p{number}") for number in range(count)))]

    def archive(count):
        return mails(count, lambda number: number - 1 if number % 3 else None, lambda number: f"Step{number // 3}")

    yield from scaled(folder, "lines of a log", log, 200_000, "extract {}", "search --file {}")
    yield from scaled(folder, "posts on a page", page, 300, "ingest {}")
    yield from scaled(folder, "mails in short threads", archive, 2_000, "ingest {}")


def main():
    measures = {measure.__name__: measure for measure in (lines, threads, files)}
    print(f"{'':<52} {'1x':>11} {'10x':>11}")
    with tempfile.TemporaryDirectory() as folder:
        results = [result for name in sys.argv[1:] or measures for result in measures[name](Path(folder))]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
