"""How a problem ended, from the conversation alone."""

from typing import NamedTuple

from seenit_ingest.conversation import Turn
from seenit_ingest.messages import Status
from seenit_ingest.problems import Case
from seenit_ingest.resolution.ranking import best_of
from seenit_ingest.resolution.verdicts import Verdict, verdicts_of


class Finding(NamedTuple):
    status: Status
    fix: Turn | None
    evidence: str


def read(case: Case) -> Finding:
    verdicts = verdicts_of(case)
    fix = best_of(candidates_of(case, verdicts), case, verdicts)
    success = next((turn for turn, verdict in verdicts.items() if verdict is Verdict.WORKS), None)
    if fix and success:
        if fix in verdicts:
            return Finding("solved", fix, f"The asker reported the fix in {place(fix)}.")
        return Finding("solved", fix, f"The asker confirmed it in {place(success)}.")
    if fix and fix.says("committed") and not case.is_aside:
        return Finding("solved", fix, f"A fix was reported as made in {place(fix)}.")
    if case.report.says("remedy") and not fix:
        return Finding("proposed", case.report, "The report itself offers it. Nobody confirmed it.")
    if fix and case.left_at:
        return Finding("proposed", fix, f"After it, the asker met a different error in {place(case.left_at)}.")
    if fix:
        return Finding("proposed", fix, f"Suggested in {place(fix)}. Nobody confirmed it.")
    return Finding("open", None, "No reply offers a fix that stands." if case.replies else "Nobody replied.")


def candidates_of(case: Case, verdicts: dict[Turn, Verdict]) -> list[Turn]:
    """The replies that could be the fix. Once the reporter says that it works, that is any reply up to then."""
    replies = [turn for turn in case.replies if turn.parts.own.strip()]
    successes = [index for index, turn in enumerate(replies) if verdicts.get(turn) is Verdict.WORKS]
    if successes:
        return [turn for turn in replies[: successes[-1] + 1] if verdicts.get(turn, Verdict.WORKS) is Verdict.WORKS]
    rejected = _rejected(replies, verdicts)
    offers = [turn for turn in replies if turn not in verdicts and turn not in rejected and _offers_fix(turn)]
    return [turn for turn in offers if turn.addresses(case.report)] if case.is_aside else offers


def place(turn: Turn) -> str:
    """As the source numbers it."""
    topic = turn.message.topic
    if turn.is_quote:
        return f"a mail quoted in message {turn.number}"
    if topic and topic.kind == "bugzilla" and turn.message.key.isdigit():
        return f"comment {turn.message.key}"
    return f"message {turn.number}"


def _rejected(replies: list[Turn], verdicts: dict[Turn, Verdict]) -> set[Turn]:
    """A "that didn't work" withdraws the replies that it addresses, or else the last one."""
    rejected: set[Turn] = set()
    pending: list[Turn] = []
    for turn in replies:
        if turn not in verdicts:
            pending.append(turn)
            continue
        if verdicts[turn] is Verdict.FAILS:
            rejected.update([reply for reply in pending if turn.addresses(reply)] or pending[-1:])
        pending = []
    return rejected


def _offers_fix(turn: Turn) -> bool:
    if turn.says("housekeeping"):
        return False
    if turn.advises:
        return True
    if turn.says("cannot_reproduce", "me_too", "request"):
        return False
    return turn.says("cause") or (turn.shows_code and not turn.errors)
