"""The volumes that a pipermail index lists."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from httpx import URL

from seenit_ingest.readers.mail.pipermail.index import VOLUME

# 2018-October/thread.html, 2018q4.txt.gz
VOLUME_LINK = re.compile(rf"(?P<name>{VOLUME.pattern})(?:(?P<text>\.txt(?:\.gz)?)|/(?:thread|date)\.html)")
ARTICLE = re.compile(r"\d{6,}\.html")  # 000043.html
# How each kind of volume is named, and the most days that it spans.
PERIODS = (("%Y-%B", 31), ("%Yq%m", 92), ("Week-of-Mon-%Y%m%d", 7), ("%Y%m%d", 1))


@dataclass(frozen=True)
class Volume:
    name: str
    text_suffix: str | None  # Of the text file that the index links to.

    @property
    def end(self) -> date:
        """No mail in the volume is later than this day."""
        year, is_quarter, quarter = self.name.partition("q")
        start = f"{year}q{int(quarter) * 3 - 2}" if is_quarter and quarter.isdecimal() else self.name
        for form, days in PERIODS:
            with suppress(ValueError, OverflowError):
                return datetime.strptime(start, form).date() + timedelta(days - 1)
        with suppress(ValueError):
            return date(int(self.name[:4]), 12, 31)  # A year, or a month in another language.
        return date.max


def volumes_in(folder: URL, links: list[URL]) -> list[Volume]:
    """Oldest first."""
    suffixes: dict[str, str | None] = {}
    for link in links:
        if match := VOLUME_LINK.fullmatch(_below(folder, link)):
            suffixes[match["name"]] = suffixes.get(match["name"]) or match["text"]
    return sorted((Volume(name, suffix) for name, suffix in suffixes.items()), key=lambda volume: volume.end)


def articles_in(folder: URL, links: list[URL]) -> list[str]:
    return [name for link in links if ARTICLE.fullmatch(name := _below(folder, link))]


def is_index(url: URL, links: list[URL]) -> bool:
    """Whether this page lists a whole archive's volumes, or one volume's articles."""
    folder = url.join(".")
    return bool(volumes_in(folder, links) or (volume_at(folder) and articles_in(folder, links)))


def volume_at(folder: URL) -> str | None:
    name = folder.path.rstrip("/").rpartition("/")[2]
    return name if VOLUME.fullmatch(name) else None


def _below(folder: URL, link: URL) -> str:
    """A mirror's links can still name the old host. Only the path is used, under the source's own address."""
    return link.path.removeprefix(folder.path)
