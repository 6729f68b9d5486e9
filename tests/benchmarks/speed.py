"""Speed and size on any archive folder, each beside a peer in the same run.

    python tests/benchmarks/speed.py FOLDER [MEASURE...] [--queries FILE.jsonl]

FOLDER holds mbox files for `notmuch`, `again` and `scale`; the other measures take any format.
"""

import argparse
import gzip
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from datetime import datetime
from email.utils import format_datetime
from functools import cached_property
from pathlib import Path
from statistics import median, quantiles

import tantivy
from memory import resident_bytes

from seenit import KnowledgeBase

SEENIT = str(Path(sys.executable).with_name("seenit"))
QUERIES = 300
COMPILE_LINE = "[ 42%] gcc -O2 -Wall -Iinclude -c src/solver_{0}.c -o obj/solver_{0}.o\n"
WARNING = "src/solver_{0}.c:12:9: warning: unused variable ‘t{0}’ [-Wunused-variable]\n"
FAILURE = "/usr/bin/ld: cannot find -lgfortran\ncollect2: error: ld returned 1 exit status\n"
ID_HEADER = re.compile(rb"^(?:Message-ID|In-Reply-To|References):.*(?:\n[ \t].*)*", re.I | re.M)


def run(*command, **options):
    """Wall seconds, and the peak resident megabytes of the process and its workers together."""
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options) as process:
        while process.poll() is None:
            peak = max(peak, resident_bytes(process.pid) / 1e6)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
    assert process.returncode in (0, 1), command
    return time.perf_counter() - started, peak


def timed(function, *arguments, **options):
    started = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - started


def unpacked(path):
    data = path.read_bytes()
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


class Benchmark:
    def __init__(self, folder, scratch, queries):
        self.folder, self.scratch, self.queries_file = folder, scratch, queries
        self.files = sorted(path for path in folder.rglob("*") if path.is_file())

    @cached_property
    def first_ingest(self):
        return run(SEENIT, "--kb", self.scratch / "kb", "ingest", self.folder)

    @cached_property
    def kb(self):
        seconds, peak = self.first_ingest
        kb = KnowledgeBase(self.scratch / "kb")
        print(f"ingest: {kb.stats().messages:,} messages in {seconds:.1f} s, peak {peak:.0f} MB")
        return kb

    @cached_property
    def queries(self):
        if self.queries_file:
            return [json.loads(line)["text"] for line in self.queries_file.read_bytes().splitlines()]
        errors = [record.symptom.errors[0].text for record in self.kb.records() if record.symptom.errors]
        return random.Random(0).sample(errors, min(QUERIES, len(errors)))

    def notmuch(self):
        """`notmuch new` on the same messages, as a Maildir."""
        mail, config = self.scratch / "mail", self.scratch / "notmuch"
        mail.mkdir()
        for number, message in enumerate(message for record in self.kb.records() for message in record.messages):
            date = format_datetime(datetime.fromisoformat(message.date or "2000-01-01"))
            parents = " ".join(f"<{key}>" for key in message.parents)
            head = f"From: {message.author}\nDate: {date}\nSubject: {message.subject}\nMessage-ID: <{message.key}>\n"
            (mail / str(number)).write_text(f"{head}References: {parents}\n\n{message.text}")
        config.write_text(f"[database]\npath={mail}\n")
        seconds, _ = run("notmuch", f"--config={config}", "new", "--quiet")
        print(f"notmuch: {seconds:.1f} s, so the ingest is {seconds / self.first_ingest[0]:.1f} times faster")

    def again(self):
        """Nothing changed; then one more file, beside that file alone."""
        seconds, _ = run(SEENIT, "--kb", self.kb.path, "ingest", self.folder)
        print(f"again: {seconds:.2f} s, {seconds / self.first_ingest[0]:.1%} of the first run")
        month = sorted(self.files, key=lambda path: path.stat().st_size)[len(self.files) // 2]
        growing = shutil.copytree(self.folder, self.scratch / "growing", ignore=shutil.ignore_patterns(month.name))
        run(SEENIT, "--kb", self.scratch / "kb-growing", "ingest", growing)
        shutil.copy(month, growing)
        added, _ = run(SEENIT, "--kb", self.scratch / "kb-growing", "ingest", growing)
        alone, _ = run(SEENIT, "--kb", self.scratch / "kb-month", "ingest", month)
        print(f"one more month: {added:.2f} s, {added / alone:.1f} times that month alone")

    def warm(self):
        """Beside plain Tantivy BM25 over the same text, each paste an OR of its words."""
        schema = tantivy.SchemaBuilder().add_text_field("text", index_option="freq").build()
        index = tantivy.Index(schema)
        with index.writer(num_threads=1) as writer:
            for record in self.kb.records():
                writer.add_document(tantivy.Document(text=[record.title, *(one.text for one in record.messages)]))
        index.reload()
        searcher = index.searcher()

        def plain(text):
            terms = [
                tantivy.Query.term_query(schema, "text", word, "freq")
                for word in set(re.findall(r"[^\W_]+", text.lower()))
            ]
            searcher.search(tantivy.Query.boolean_query([(tantivy.Occur.Should, term) for term in terms]), 10)

        ours, peer = self.search_times(self.kb), median(timed(plain, text) for text in self.queries)
        print(
            f"warm: median {median(ours) * 1e3:.1f} ms, {median(ours) / peer:.1f} times BM25's {peer * 1e3:.1f} ms;"
            f" p95 is {quantiles(ours, n=20)[-1] / median(ours):.1f} times the median"
        )

    def search_times(self, kb):
        for text in self.queries:
            kb.search(text)
        return [timed(kb.search, text) for text in self.queries]

    def cold(self):
        """The whole process, beside one that only imports its main libraries."""
        ours, peer = [], []
        for text in self.queries[:25]:
            search = [SEENIT, "--kb", self.kb.path, "search"]
            ours.append(timed(subprocess.run, search, input=text.encode(), stdout=subprocess.DEVNULL))
            peer.append(timed(subprocess.run, [sys.executable, "-c", "import click, sqlite3, tantivy"]))
        print(f"cold: {median(ours) * 1e3:.0f} ms, {median(ours) / median(peer):.1f} times {median(peer) * 1e3:.0f} ms")

    def whoosh(self):
        kb = KnowledgeBase(shutil.copytree(self.kb.path, self.scratch / "kb-whoosh"))
        seconds = timed(kb.reindex, "whoosh")
        times = [timed(kb.search, text) for text in self.queries]
        print(f"whoosh: reindex {seconds:.0f} s; search median {median(times):.2f} s, slowest {max(times):.2f} s")

    def extract(self):
        log = self.scratch / "build.log"
        block = "".join((WARNING if number % 20 == 0 else COMPILE_LINE).format(number) for number in range(1000))
        for megabytes in (10, 100):
            log.write_text(block * (megabytes * 10**6 // len(block)) + FAILURE)
            seconds, peak = run(SEENIT, "extract", log)
            print(f"extract: {megabytes} MB in {seconds:.1f} s, peak {peak:.0f} MB")

    def disk(self):
        ours, archives = self.kb.stats().bytes, sum(len(unpacked(path)) for path in self.files)
        print(f"disk: {ours / 1e6:.0f} MB, {ours / archives:.2f} of the archives' {archives / 1e6:.0f} MB")

    def scale(self):
        """Ten copies of the archives, each with its own Message-IDs."""
        before, folder = median(self.search_times(self.kb)), self.scratch / "tenfold"
        folder.mkdir()
        for number, path in enumerate(self.files):
            data = unpacked(path)
            for copy in range(10):
                renamed = ID_HEADER.sub(lambda header, copy=copy: header[0].replace(b"<", b"<%d." % copy), data)
                (folder / f"{copy}-{number}.mbox").write_bytes(renamed)
        seconds, peak = run(SEENIT, "--kb", self.scratch / "kb-tenfold", "ingest", folder)
        kb = KnowledgeBase(self.scratch / "kb-tenfold")
        print(
            f"scale: {kb.stats().messages:,} messages in {seconds:.0f} s, {seconds / self.first_ingest[0]:.1f} times;"
            f" peak {peak:.0f} MB; warm search {median(self.search_times(kb)) / before:.1f} times"
        )


def main():
    usual = ["notmuch", "again", "warm", "cold", "extract", "disk"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("measures", nargs="*", help=f"{', '.join(usual)} (the default), whoosh, scale")
    parser.add_argument("--queries", type=Path, help='{"text"} lines; by default, errors from the archives')
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(options.folder, Path(scratch), options.queries)
        for measure in options.measures or usual:
            getattr(benchmark, measure)()
            sys.stdout.flush()


if __name__ == "__main__":
    main()
