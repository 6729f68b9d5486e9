"""Which replies could be a problem's fix."""

from seenit_ingest.conversation import Turn
from seenit_ingest.problems import Case
from seenit_ingest.resolution.verdicts import Verdict


def candidates_of(case: Case, verdicts: dict[Turn, Verdict]) -> list[Turn]:
    """None at all, unless some reply that still stands offers a fix or the reporter says that it works."""
    replies = [turn for turn in case.replies if turn.parts.own.strip() and not turn.says("housekeeping")]
    if successes := [index for index, turn in enumerate(replies) if verdicts.get(turn) is Verdict.WORKS]:
        # Once an error is plainly fixed, later good news is about something else.
        end = 1 + next((index for index in successes if case.errors and replies[index].says("success")), successes[-1])
        later = [turn for turn in replies[end : end + 2] if turn in verdicts and _reports_fix(turn)]
        answers = [turn for turn in replies[:end] if turn in verdicts or not _is_no_answer(turn)]
        return [turn for turn in answers + later if verdicts.get(turn) is not Verdict.FAILS]
    rejected = _rejected(replies, verdicts)
    standing = [
        turn for turn in replies if turn not in rejected and (not case.is_aside or _helps(turn, case, verdicts))
    ]
    if committed := [turn for turn in standing if turn.says("committed") and not turn.says("me_too")]:
        return committed[-1:]
    answers = [turn for turn in standing if (_reports_fix(turn) if turn in verdicts else not _is_no_answer(turn))]
    is_offered = Verdict.THANKS in verdicts.values() or any(map(_offers_fix, answers))
    return answers if is_offered else []


def _helps(turn: Turn, case: Case, verdicts: dict[Turn, Verdict]) -> bool:
    """Most of what follows a bystander's error is still about the main one."""
    return turn in verdicts or (turn.addresses(case.report) and turn.advises and not turn.says("failure", "plea"))


def _rejected(replies: list[Turn], verdicts: dict[Turn, Verdict]) -> set[Turn]:
    """A "that didn't work" withdraws itself and the replies that it addresses, or else the last one."""
    rejected: set[Turn] = set()
    pending: list[Turn] = []
    for turn in replies:
        if turn not in verdicts:
            pending.append(turn)
            continue
        if verdicts[turn] is Verdict.FAILS:
            rejected.update([turn], [reply for reply in pending if turn.addresses(reply)] or pending[-1:])
        pending = []
    return rejected


def _reports_fix(turn: Turn) -> bool:
    is_stuck = turn.errors or turn.says("trouble", "plea") or (turn.asks and not turn.says("remedy"))
    return not is_stuck and turn.says("remedy", "own_fix", "action", "advice")


def _is_no_answer(turn: Turn) -> bool:
    """Replies such as "works for me", "same here" and "please post the log" fix nothing."""
    is_report = bool(turn.errors) and turn.says("complaint")
    return (is_report or turn.says("cannot_reproduce", "me_too", "request")) and not turn.advises


def _offers_fix(turn: Turn) -> bool:
    """A guess at the cause, a pointer or some code is an offer, unless its writer is plainly still in the dark."""
    is_hint = turn.says("action", "cause", "pointer") or turn.shows_code
    return turn.advises or (is_hint and not turn.says("doubt", "cannot_reproduce"))
