"""Group a conversation's errors into problems, each with the replies that are about it."""

from dataclasses import dataclass, field

from seenit_ingest.conversation import Turn
from seenit_ingest.diagnostics import is_echo
from seenit_ingest.limits import ERRORS_PER_PROBLEM, PROBLEMS_PER_RECORD, REPLIES_PER_PROBLEM
from seenit_ingest.records import Diagnostic

_COVER_NOTE = 400  # An opening this short, above a quote, only passes the quote on.


@dataclass(eq=False)
class Case:
    """A problem while it is being read: its report, its errors and the turns that follow."""

    report: Turn
    errors: list[Diagnostic] = field(default_factory=list)
    replies: list[Turn] = field(default_factory=list)
    sources: list[Turn] = field(default_factory=list)  # The turns that its errors came from.
    recurs_in: set[Turn] = field(default_factory=set)  # Replies that paste its root cause again.
    left_at: Turn | None = None  # Where its reporter went on to another error. It is the last reply.
    is_aside: bool = False  # Someone else's error, in a conversation that is about another.

    def take(self, turn: Turn, errors: list[Diagnostic]) -> None:
        if errors:
            self.sources.append(turn)
            self.errors = sorted([*self.errors, *errors], key=is_echo)[:ERRORS_PER_PROBLEM]


def cases_of(turns: list[Turn]) -> list[Case]:
    """The opening problem first. Each distinct error is in exactly one problem."""
    cases = [Case(turns[0])]
    owners: dict[str, Case] = {}
    for turn in turns:
        live = [case for case in cases if not case.left_at and len(case.replies) < REPLIES_PER_PROBLEM]
        for case in live:
            if turn is not case.report:
                case.replies.append(turn)
        if turn.errors:
            _place(turn, cases, live, owners)
    return cases


def _place(turn: Turn, cases: list[Case], live: list[Case], owners: dict[str, Case]) -> None:
    new = [error for error in turn.errors if not all(name in owners for name in _names(error))]
    repeated = next((owners[name] for name in _names(turn.errors[0]) if name in owners), None)
    if repeated and not is_echo(turn.errors[0]):
        repeated.recurs_in.add(turn)
    if not new:
        return
    current = next((case for case in reversed(live) if turn.is_by(case.report)), None)
    if repeated:
        case = repeated
    elif turn is cases[0].report or (not cases[0].errors and _completes(cases[0], turn)):
        case = cases[0]
    elif current and _adds_detail(current, turn, new):
        case = current
    elif len(cases) > PROBLEMS_PER_RECORD:
        case = cases[-1]
    else:
        is_full = len(cases) == PROBLEMS_PER_RECORD
        case = Case(turn, is_aside=not current or current.is_aside, left_at=turn if is_full else None)
        cases.append(case)
        if current:
            current.left_at = turn
    case.take(turn, new)
    for error in new:
        for name in _names(error):
            owners.setdefault(name, case)


def _names(error: Diagnostic) -> list[str]:
    """What tells this error from others, even of a fault whose signature leaves out the subject."""
    return [f"{error.fault}:{subject}" for subject in error.subjects] or [error.signature]


def _completes(opening: Case, turn: Turn) -> bool:
    """Whether this is the error that the opening message only described."""
    if turn.is_by(opening.report):
        return not opening.left_at and not _has_moved_on(turn)
    if turn.is_quote:
        is_forwarded = turn.message is opening.report.message and opening.report.says("complaint")
        return is_forwarded or (turn.number <= 2 and len(opening.report.parts.own) < _COVER_NOTE)
    return False


def _adds_detail(case: Case, turn: Turn, new: list[Diagnostic]) -> bool:
    """A new error is more of the same problem if nothing was changed, or the reporter says that it is the same."""
    if all(map(is_echo, new)):
        return True
    if _has_moved_on(turn):
        return False
    since = [reply for reply in case.replies if reply is not turn and not reply.is_by(turn)]
    return not any(reply.advises for reply in since) or (since[-1].says("request") and not since[-1].advises)


def _has_moved_on(turn: Turn) -> bool:
    return turn.says("progress", "success")
