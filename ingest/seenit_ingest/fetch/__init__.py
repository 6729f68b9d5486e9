"""Fetches archives from their sites, and on later runs only what has changed."""

import datetime
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from seenit_ingest.documents import Checkpoints, Document, Event
from seenit_ingest.fetch.addresses import parse
from seenit_ingest.fetch.client import Client


def fetch(
    url: str,
    checkpoints: Checkpoints,
    scratch: Path,
    *,
    since: datetime.date | None = None,
    ignore_robots: bool = False,
) -> Iterator[Event]:
    """Yield the page at this address."""
    address = parse(url)
    with closing(Client(address, ignore_robots=ignore_robots)) as client:
        page = client.page(address)
        yield Document(url, page.data, url=str(page.url))
