"""Which records are published, and how they refer to each other. It is all that a build keeps of them in memory."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from seenit.site import locations
from seenit.site.options import Selection
from seenit.site.publishing import public_head
from seenit_ingest.diagnostics import is_distinctive
from seenit_ingest.records import Diagnostic, Record, RecordHead

_BEST_FIRST = ("solved", "proposed", "duplicate", "wontfix", "open")


class Report(NamedTuple):
    """One problem of a record, with its answer: its own resolution, or for a duplicate its master's."""

    record: RecordHead  # With this problem in front.
    number: int  # 0 is the opening problem.
    master: RecordHead | None

    @property
    def answer(self) -> RecordHead:
        return self.master or self.record

    @property
    def error(self) -> Diagnostic | None:
        return next(iter(self.record.symptom.errors), None)

    @property
    def has_fix(self) -> bool:
        return self.answer.resolution.status in ("solved", "proposed")

    @property
    def page(self) -> str:
        return locations.record_page(self.record.id) + (f"#problem-{self.number + 1}" if self.number else "")


class Contents:
    """Everything is in the order in which it is listed: records newest first, reports best first."""

    def __init__(self, records: Iterable[Record], selection: Selection) -> None:
        moves: dict[str, dict[str, str]] = {}
        self._public: dict[str, RecordHead] = {}
        for record in records:
            if not record.private:
                self._public[record.id] = public_head(record)
                moves[record.id] = locations.old_addresses(record)
        newest_first = sorted(self._public.values(), key=lambda head: head.title.lower())
        newest_first.sort(key=lambda head: head.date or "", reverse=True)
        chosen = {head.id: head for head in newest_first if _is_selected(self._reports_of(head), selection)}
        self.records = self._public = chosen  # From here on, only a published record can be a master.
        self.reports = {id: self._reports_of(head) for id, head in chosen.items()}
        self.best_first = sorted((report for some in self.reports.values() for report in some), key=_worth)
        self.redirects = dict(locations.redirects((head, moves[id]) for id, head in chosen.items()))
        self.duplicates: dict[str, list[Report]] = defaultdict(list)
        self.same_error: dict[str, list[Report]] = defaultdict(list)
        self._cross_refer()

    def links(self) -> dict[str, str]:
        """What a message may refer to, and the page that now holds it."""
        bugs = {
            locations.bug_key(head.source.name, head.source.ref): locations.record_page(id)
            for id, head in self.records.items()
            if head.source.kind == "bugzilla"
        }
        return bugs | {locations.url_key(url): page for url, page in self.redirects.items()}

    def _reports_of(self, head: RecordHead) -> list[Report]:
        opening = Report(head, 0, self._master_of(head))
        return [opening, *(Report(head.about(one), number, None) for number, one in enumerate(head.follow_ups, 1))]

    def _master_of(self, head: RecordHead) -> RecordHead | None:
        """The end of a chain of duplicates, which may be a loop or lead out of the knowledge base."""
        chain = {head.id: head}
        while head.resolution.status == "duplicate" and (master := self._public.get(head.duplicate_of or "")):
            if master.id in chain:
                break
            chain[master.id] = head = master
        return head if len(chain) > 1 else None

    def _cross_refer(self) -> None:
        counted = set()
        for report in self.best_first:
            if report.master:
                self.duplicates[report.master.id].append(report)
            error, record = report.error, report.record
            if error and is_distinctive(error) and not record.general and (record.id, error.signature) not in counted:
                counted.add((record.id, error.signature))
                self.same_error[error.signature].append(report)


def _is_selected(reports: list[Report], selection: Selection) -> bool:
    has_error, has_fix = any(report.error for report in reports), any(report.has_fix for report in reports)
    return {"all": True, "errors": has_error, "fixes": has_fix, "errors-or-fixes": has_error or has_fix}[selection]


def _worth(report: Report) -> tuple[int, bool, bool]:
    return _BEST_FIRST.index(report.answer.resolution.status), bool(report.master), report.record.source.kind != "note"
