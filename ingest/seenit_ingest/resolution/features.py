"""What can be said of each reply that might hold the fix. `weights.json` gives each feature its weight."""

import math
import re

from seenit_ingest.conversation import Turn, cues
from seenit_ingest.conversation.prose import prose_of
from seenit_ingest.problems import Case
from seenit_ingest.resolution.verdicts import Verdict

Features = dict[str, float]

_HELPER_CUES = {
    "advises": cues.ADVICE,
    "names a remedy": cues.REMEDY,
    "names a cause": cues.CAUSE,
    "says it is committed": cues.COMMITTED,
    "asks for details": cues.REQUEST,
    "has the problem too": cues.ME_TOO,
    "cannot reproduce it": cues.CANNOT_REPRODUCE,
}
_RARE_WORD = re.compile(r"\w{6,}")


def features_of(case: Case, verdicts: dict[Turn, Verdict]) -> dict[Turn, Features]:
    """For each reply that says anything, in order."""
    replies = [turn for turn in case.replies if turn.parts.own.strip()]
    success = next((turn for turn in replies if verdicts.get(turn) is Verdict.WORKS), None)
    features: dict[Turn, Features] = {}
    answer: Turn | None = None  # The reporter's next message.
    for index in reversed(range(len(replies))):
        turn = replies[index]
        if turn in verdicts:
            features[turn] = _as_reporter(turn, verdicts[turn]) | {"reporter writes last": answer is None}
            answer = turn
        else:
            features[turn] = _as_helper(turn)
            if answer:
                features[turn] |= _as_answered(case, turn, answer, verdicts[answer], replies[index + 1] is answer)
        features[turn]["comes after the success"] = bool(success and turn.number > success.number)
    if first := next((turn for turn in replies if turn not in verdicts), None):
        features[first]["is the first answer"] = True
    return {turn: features[turn] for turn in replies}


def _as_reporter(turn: Turn, verdict: Verdict) -> Features:
    works = verdict is Verdict.WORKS
    return {
        "is by the reporter": True,
        "reporter says it works": works,
        "reporter says it works, at length": works * _length(turn),
        "reporter says it fails": verdict is Verdict.FAILS,
        "reporter found the cause": turn.says(cues.FOUND),
        "reporter names a remedy": turn.says(cues.REMEDY),
        "reporter thanks": turn.says(cues.THANKS),
        "reporter asks": " ? " in turn.words,
        "reporter shows code": shows_code(turn) and not turn.errors,
    }


def _as_helper(turn: Turn) -> Features:
    questions = turn.words.count(" ? ")
    return {name: float(turn.says(cue)) for name, cue in _HELPER_CUES.items()} | {
        "length": _length(turn),
        "shows code": shows_code(turn),
        "gives a link": "://" in turn.parts.own,
        "asks": min(questions, 2) / 2,
    }


def _as_answered(case: Case, turn: Turn, answer: Turn, verdict: Verdict, is_next: bool) -> Features:
    pleased = verdict in (Verdict.WORKS, Verdict.THANKS)
    return {
        "then it works": verdict is Verdict.WORKS,
        "then it fails": verdict is Verdict.FAILS,
        "then thanks": verdict is Verdict.THANKS,
        "then a question": " ? " in answer.words,
        "is just before the thanks": pleased and is_next,
        "is named or quoted in the thanks": pleased and is_addressed(turn, answer),
        "is echoed in the thanks": pleased * _echo(case.report, turn, answer),
    }


def shows_code(turn: Turn) -> bool:
    own = turn.parts.own[:2000]
    return "`" in own or len(prose_of(own)) < len(own) - 8


def is_addressed(turn: Turn, answer: Turn) -> bool:
    return turn.message.key in answer.message.parents[-1:] or any(
        f" {name} " in answer.words for name in turn.person if len(name) > 2
    )


def _length(turn: Turn) -> float:
    """From 0 for a few words to 1 for a page."""
    return min(1.0, max(0.0, math.log(max(len(turn.parts.own), 1) / 40) / math.log(40)))


def _echo(report: Turn, turn: Turn, answer: Turn) -> float:
    """How many words the answer takes up that this reply brought into the conversation."""
    ours, theirs = (set(_RARE_WORD.findall(one.words)) for one in (turn, answer))
    return min(sum(word not in report.words for word in ours & theirs), 3) / 3
