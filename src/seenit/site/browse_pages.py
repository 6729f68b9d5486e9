"""The home page and the lists, which need no JavaScript."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from markupsafe import Markup

from seenit.output import phrases
from seenit.site import chart
from seenit.site.contents import Contents, Report
from seenit.site.locations import list_page, month_of
from seenit.site.options import Options
from seenit.site.templating import macros, write_page
from seenit_ingest.diagnostics import diagnose
from seenit_ingest.identity import id_of
from seenit_ingest.messages import Status
from seenit_ingest.records import Diagnostic
from seenit_ingest.toolchain import display_name

PAGE_ROWS = 50
EXAMPLES = 4
LONGEST_EXAMPLE = 90

Groups = dict[str, list[Report]]


class Browser:
    """Writes the pages, and remembers their names for the sitemap. `rows` has each record's row for each problem."""

    def __init__(self, out: Path, options: Options, contents: Contents, rows: Mapping[str, list[Markup]]) -> None:
        self.pages: list[str] = []
        self._out, self._options, self._contents, self._rows = out, options, contents, rows
        self._records = [reports[0] for id, reports in contents.reports.items() if id in rows]
        self._sources = _grouped(self._records, lambda report: [report.record.source.name])
        self._toolchains = _grouped(self._records, lambda report: [tool.name for tool in report.record.toolchain])
        self._errors = sorted(contents.same_error.values(), key=len, reverse=True)

    def write(self) -> None:
        overview = {"records": self._records, "sources": self._sources, "toolchains": self._toolchains}
        statuses = {report.record.resolution.status: report.record for report in self._contents.best_first}
        self._page(
            "home.html",
            "index.html",
            **overview,
            fixes=sum(report.has_fix for report in self._records),
            examples=self._examples(),
            statuses=[(status, phrases.status(statuses[status])) for status in get_args(Status) if status in statuses],
        )
        self._page("overview.html", "browse/index.html", **overview, bars=chart.bars(self._records))
        for name, reports in self._sources.items():
            self._write_source(name, reports)
        for name, reports in self._toolchains.items():
            self._reports(partial(list_page, "toolchain", name), reports, "Toolchain", display_name(name))
        self._write_errors()

    def _write_source(self, name: str, reports: list[Report]) -> None:
        months = _grouped(reports, lambda report: filter(None, [month_of(report.record)]))
        self._reports(partial(list_page, "source", name), reports, "Source", name, source=name, months=months)
        for month, some in months.items():
            page = partial(list_page, "source", name, month=month)
            self._reports(page, some[::-1], "Source", f"{name}, {month}", source=name, month=month, months=months)

    def _write_errors(self) -> None:
        unfixed = [reports for reports in self._errors if not any(report.has_fix for report in reports)]
        for kind, groups in (("errors", self._errors), ("unfixed", unfixed)):
            rows = [macros().error_row(reports, _wording(reports)) for reports in groups]
            self._list("errors.html", partial(list_page, kind), rows, kind=kind)
        for signature, reports in self._contents.same_error.items():
            if len(reports) > 1:
                self._reports(partial(list_page, "error", id_of(signature)), reports, "Error", _wording(reports))

    def _reports(
        self, page: Callable[..., str], reports: list[Report], kind: str, heading: str, **more: object
    ) -> None:
        rows = [self._rows[report.record.id][report.number] for report in reports if report.record.id in self._rows]
        fixed = sum(report.has_fix for report in reports)
        bars = [] if "month" in more else chart.bars(reports)
        self._list("list.html", page, rows, kind=kind, heading=heading, fixed=fixed, bars=bars, **more)

    def _list(self, template: str, page: Callable[..., str], rows: Sequence[Markup], **values: object) -> None:
        starts = range(0, max(len(rows), 1), PAGE_ROWS)
        pages = [page(number=number) for number in range(1, len(starts) + 1)]
        for number, start in enumerate(starts, 1):
            paging = {"rows": rows[start : start + PAGE_ROWS], "total": len(rows), "pages": pages, "number": number}
            self._page(template, pages[number - 1], **paging, **values)

    def _page(self, template: str, page: str, **values: object) -> None:
        write_page(self._out, self._options, template, page, **values)
        self.pages.append(page)

    def _examples(self) -> list[str]:
        """Short errors that have a fix here, one for each of the commonest faults. Build errors come first."""
        errors = [report.error for report in self._contents.best_first if report.error and report.has_fix]
        faults = Counter(error.fault for error in errors)
        signatures = Counter(error.signature for error in errors)
        errors.sort(key=lambda error: (error.kind == "run", -faults[error.fault], -signatures[error.signature]))
        examples: dict[str, str] = {}
        for error in errors:
            if len(examples) < EXAMPLES and error.fault not in examples and _stands_alone(error):
                examples[error.fault] = error.text
        return list(examples.values())


def _wording(reports: list[Report]) -> str:
    """Of all the ways in which one error was pasted, the shortest has the least else around it."""
    return phrases.one_line(min((report.error.text for report in reports if report.error), key=len), 200)


def _stands_alone(error: Diagnostic) -> bool:
    return len(error.text) <= LONGEST_EXAMPLE and [one.signature for one in diagnose(error.text)] == [error.signature]


def _grouped(reports: Iterable[Report], names: Callable[[Report], Iterable[str]]) -> Groups:
    """The largest group first."""
    groups: Groups = defaultdict(list)
    for report in reports:
        for name in dict.fromkeys(names(report)):
            groups[name].append(report)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))
