"""Reports over time, as the numbers that a template draws."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from seenit.site.contents import Report

FEWEST_REPORTS, FEWEST_PERIODS = 10, 3  # With less, a chart says nothing that the list does not.
MOST_YEARS_BY_MONTH = 3


class Bar(NamedTuple):
    """A year or a month."""

    period: str
    reports: int
    fixed: int


def bars(reports: Sequence[Report]) -> list[Bar]:
    dated = [(report.record.date, report.has_fix) for report in reports if report.record.date]
    if len(dated) < FEWEST_REPORTS:
        return []
    first, last = min(dated)[0], max(dated)[0]
    periods = [f"{year:04}" for year in range(int(first[:4]), int(last[:4]) + 1)]
    if len(periods) <= MOST_YEARS_BY_MONTH:
        months = (f"{year}-{month:02}" for year in periods for month in range(1, 13))
        periods = [month for month in months if first[:7] <= month <= last[:7]]
    counts = Counter((date[: len(periods[0])], has_fix) for date, has_fix in dated)
    drawn = [Bar(period, counts[period, True] + counts[period, False], counts[period, True]) for period in periods]
    return drawn if len(drawn) >= FEWEST_PERIODS else []
