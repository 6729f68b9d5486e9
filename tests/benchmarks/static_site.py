"""What `seenit site` costs beside the ingest, and how well its search answers whole logs in Chromium.

    python tests/benchmarks/static_site.py FOLDER_OF_ARCHIVES CASES.jsonl SCRATCH_FOLDER

Each entry of the first folder is one archive. A case is {"log": a path from the cases' folder, "relevant": the
Message-IDs of the threads that answer it}. It reads memory from /proc, so it needs Linux. It fails on a missed target.
"""

import json
import resource
import shutil
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

import click
from memory import resident_bytes
from playwright.sync_api import sync_playwright

from seenit.site import preview
from seenit.site.publishing import public_key

MOST_TIME_RATIO = 2
MOST_MEGABYTES = 4000
LEAST_RECALL = 0.8
MOST_KILOBYTES = 500
TOP = 5


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.wall:.0f} s wall, {self.cpu:.0f} s CPU, {self.megabytes:.0f} MB at most"


def cost_of(*arguments):
    def cpu():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    wall_before, cpu_before, peak = time.monotonic(), cpu(), 0
    with subprocess.Popen([sys.executable, "-m", "seenit", *arguments]) as process:
        while process.poll() is None:
            peak = max(peak, resident_bytes(process.pid))
            time.sleep(0.2)
    if process.returncode not in (0, 1):
        raise click.ClickException(f"seenit exited with {process.returncode}.")
    return Cost(time.monotonic() - wall_before, cpu() - cpu_before, peak / 1e6)


def first_search(browser, address, log):
    """A new visitor's hits as (record id, whether it is called the same error), and all the bytes, uncompressed."""
    with browser.new_context() as context:
        page, replies = context.new_page(), []
        page.on("response", lambda reply: replies.append(reply))
        page.goto(address)
        page.fill("#paste", log)
        page.click("#search button")
        page.wait_for_selector("#verdict:not(:empty)")
        hits = [
            (Path(hit.locator("h3 a").get_attribute("href")).stem, bool(hit.locator(".same").count()))
            for hit in page.locator(".hit").all()[:TOP]
        ]
        return hits, sum(int(reply.headers["content-length"]) for reply in replies)


def searches(site, cases_file):
    """For each case: whether each hit is relevant and whether it is called the same, and the download."""
    with preview.server(site, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for case in map(json.loads, cases_file.read_text().splitlines()):
            log = (cases_file.parent / case["log"]).read_text()
            hits, size = first_search(browser, f"http://127.0.0.1:{server.server_port}/", log)
            wanted = set(map(public_key, case.get("relevant", [])))
            yield case, [(bool(wanted & keys_of(site, id)), is_same) for id, is_same in hits], size
        server.shutdown()


def keys_of(site, id):
    return {message["key"] for message in json.loads((site / f"records/{id}.json").read_bytes())["messages"]}


@click.command(help=__doc__)
@click.argument("archives", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("cases", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("scratch", type=click.Path(file_okay=False, path_type=Path))
@click.option("--search-only", is_flag=True, help="Use the site that the last run left in SCRATCH.")
def main(archives, cases, scratch, search_only):
    kb, site, met = scratch / "benchmark-kb", scratch / "benchmark-site", []
    if not search_only:
        for folder in (kb, site):
            shutil.rmtree(folder, ignore_errors=True)
        ingest = cost_of("--kb", kb, "ingest", *sorted(archives.iterdir()))
        build = cost_of("--kb", kb, "site", site, "--base-url", "https://example.org/")
        click.echo(f"ingest: {ingest}\nsite:   {build}")
        click.echo(f"site / ingest: {build.wall / ingest.wall:.2f} wall, {build.cpu / ingest.cpu:.2f} CPU")
        met += [build.wall <= MOST_TIME_RATIO * ingest.wall, build.megabytes < MOST_MEGABYTES]
    results = list(searches(site, cases))
    known = {case["log"]: [is_right for is_right, _ in hits] for case, hits, _ in results if case.get("relevant")}
    found, first = (sum(any(marks[:top]) for marks in known.values()) for top in (TOP, 1))
    same = [is_right for case, hits, _ in results if "relevant" in case for is_right, is_same in hits if is_same]
    kilobytes = [size / 1000 for _, _, size in results]
    click.echo(f"a relevant thread in the top {TOP}: {found} of {len(known)}; first: {first}")
    click.echo(f"missed: {', '.join(log for log, marks in known.items() if not any(marks)) or 'none'}")
    click.echo(f"hits called the same error that are relevant: {sum(same)} of {len(same)}")
    click.echo(
        f"first search, with the page: median {statistics.median(kilobytes):.0f} kB, most {max(kilobytes):.0f} kB"
    )
    sys.exit(not all([*met, found >= LEAST_RECALL * len(known), statistics.median(kilobytes) < MOST_KILOBYTES]))


if __name__ == "__main__":
    main()
