"""The list of pages that search engines read."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from seenit.site import folder
from seenit.site.options import Options

MOST_ADDRESSES = 50_000  # In one file, by the protocol.


def write(out: Path, options: Options, pages: Sequence[str]) -> None:
    if len(pages) <= MOST_ADDRESSES:
        folder.write(out, "sitemap.xml", _xml(options, "urlset", "url", pages))
        return
    parts = {f"sitemaps/{start}.xml": start for start in range(0, len(pages), MOST_ADDRESSES)}
    for name, start in parts.items():
        folder.write(out, name, _xml(options, "urlset", "url", pages[start : start + MOST_ADDRESSES]))
    folder.write(out, "sitemap.xml", _xml(options, "sitemapindex", "sitemap", parts))


def _xml(options: Options, outer: str, inner: str, pages: Iterable[str]) -> str:
    entries = "".join(f"<{inner}><loc>{escape(options.address_of(page))}</loc></{inner}>\n" for page in pages)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</{outer}>\n'
    )
