"""How `seenit serve` holds up: searches a second from many clients, beside the rate of one thread in-process.

    python tests/benchmarks/load.py KNOWLEDGE_BASE FOLDER_OF_LOGS

It starts its own server on loopback. It fails on any wrong answer, or below half the in-process rate.
"""

import os
import re
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import click

from seenit import KnowledgeBase
from seenit.output import json

MOST_LOGS = 100
LEAST_SHARE = 0.5
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@contextmanager
def serving(folder):
    arguments = [sys.executable, "-m", "seenit", "--kb", folder, "serve", "--private", "--port", "0"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as server, ThreadPoolExecutor() as threads:
        try:
            greeting = server.stderr.readline()
            if not (port := re.search(r"http://127\.0\.0\.1:(\d+)", greeting)):
                raise click.ClickException(f"The server did not start. {greeting}")
            threads.submit(sys.stderr.writelines, server.stderr)
            yield int(port[1])
        finally:
            server.terminate()


def in_process_rate(kb, pastes, seconds):
    start, searches = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < seconds:
        searches += len([kb.search(paste) for paste in pastes])
    return searches / elapsed


def client(port, cases, first, deadline):
    """The seconds that each request took, or None where it failed or its answer differed from the in-process one."""
    waits = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        while (start := time.perf_counter()) < deadline:
            paste, expected = cases[(first + len(waits)) % len(cases)]
            try:
                connection.request("POST", "/api/search", paste.encode(), {"Content-Type": "text/plain"})
                is_right = connection.getresponse().read() == expected
            except (OSError, HTTPException):
                return [*waits, None]
            waits.append(time.perf_counter() - start if is_right else None)
    return waits


@click.command(help=__doc__)
@click.argument("knowledge_base", type=FOLDER)
@click.argument("logs", type=FOLDER)
@click.option("--clients", type=click.IntRange(1, 64), default=16, show_default=True)
@click.option("--seconds", type=click.IntRange(1, 60), default=10, show_default=True, help="For each of the two rates.")
def main(knowledge_base, logs, clients, seconds):
    files = sorted(path for path in logs.rglob("*") if path.is_file())[:MOST_LOGS]
    pastes = [text for path in files if (text := path.read_text("utf-8-sig", "replace")).strip()]
    if not pastes:
        raise click.ClickException(f"There are no logs in {logs}.")
    kb = KnowledgeBase(knowledge_base)
    cases = [(paste, json.line(kb.search(paste))) for paste in pastes]
    alone = in_process_rate(kb, pastes, seconds)

    with serving(knowledge_base) as port, ThreadPoolExecutor(clients) as threads:
        client(port, cases, 0, time.perf_counter() + 1)  # Warms the server, as making the cases did this process.
        start = time.perf_counter()
        each = threads.map(lambda n: client(port, cases, n * len(cases) // clients, start + seconds), range(clients))
        waits = [wait for one in each for wait in one]
        elapsed = time.perf_counter() - start

    answered = [wait for wait in waits if wait is not None]
    served, errors = len(answered) / elapsed, len(waits) - len(answered)
    print(f"{kb.stats().records:,} records, {len(pastes)} logs, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    print(f"in-process: {alone:.0f} searches/s")
    print(f"{clients} clients: {served:.0f} searches/s ({served / alone:.2f} of that), {errors} errors in {len(waits)}")
    if len(answered) > 1:
        cuts = statistics.quantiles(answered, n=100)
        print(f"wait: median {cuts[49] * 1000:.0f} ms, 99th percentile {cuts[98] * 1000:.0f} ms")
    sys.exit(bool(errors) or served < LEAST_SHARE * alone)


if __name__ == "__main__":
    main()
