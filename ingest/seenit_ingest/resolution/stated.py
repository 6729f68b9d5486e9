"""What a tracker or forum states about the outcome, which comes before any reading of the conversation."""

from seenit_ingest.conversation import Turn
from seenit_ingest.conversation.turns import is_tagged_solved
from seenit_ingest.messages import TopicFacts
from seenit_ingest.resolution.links import links_to_code
from seenit_ingest.resolution.reading import Finding

_FIXED = {"FIXED", "COMPLETED", "DONE", "IMPLEMENTED", "CODE_FIX", "ERRATA", "CURRENTRELEASE", "NEXTRELEASE", "RAWHIDE"}
_DECLINED = {"WONTFIX", "CANTFIX", "NOT_PLANNED", "NOT_ON_ROADMAP", "LATER"}
_ELSEWHERE = {"MOVED", "MIGRATED"}
_CLOSED = {"RESOLVED", "VERIFIED", "CLOSED"}


def with_facts(read: Finding, turns: list[Turn], title: str, facts: TopicFacts | None) -> Finding:
    """`read` is what the conversation says about the opening problem."""
    if facts and (stated := _stated(read, turns, facts)):
        return stated
    if is_tagged_solved(title) and read.status != "solved":
        return Finding("solved", read.fix, "The title marks it as solved.")
    return read


def _stated(read: Finding, turns: list[Turn], facts: TopicFacts) -> Finding | None:
    status, resolution = ((word or "").upper().replace(" ", "_") for word in (facts.status, facts.resolution))
    marked = " ".join(filter(None, ["Marked", facts.status, facts.resolution]))
    if facts.duplicate_of or resolution == "DUPLICATE":
        return Finding("duplicate", read.fix, f"Marked as a duplicate of {facts.duplicate_of or 'another report'}.")
    if facts.accepted:
        answer = next((turn for turn in turns if turn.message.key == facts.accepted), None)
        return Finding("solved", answer, f"The accepted answer is {answer.place if answer else 'not in this copy'}.")
    if resolution in _FIXED:
        return _fixed(read, turns, marked)
    if facts.topic.kind == "forum" or not (status or resolution):
        return None
    if resolution in _ELSEWHERE:
        return read._replace(evidence=f"Moved to another tracker. {read.evidence}")
    evidence = f"{marked}. {read.evidence}"
    if not resolution and status not in _CLOSED:
        return Finding("proposed" if read.fix else "open", read.fix, evidence)
    if resolution not in _DECLINED and (read.status == "solved" or (read.fix and resolution in ("ANSWERED", ""))):
        return read._replace(evidence=evidence)
    return Finding("wontfix", read.fix, evidence if read.fix else f"{marked}.")


def _fixed(read: Finding, turns: list[Turn], marked: str) -> Finding:
    """The last comment that names the change, since earlier ones were often reopened."""
    comments = [turn for turn in reversed(turns) if not turn.says("housekeeping") and turn is not turns[0]]
    announced = [turn for turn in comments if turn.says("committed")]
    linked = [turn for turn in announced or comments if links_to_code(turn.parts.own)]
    if fix := next(iter(linked or announced), None):
        return Finding("solved", fix, f"{marked}. The fix is named in {fix.place}.")
    if read.status == "solved":
        return read._replace(evidence=f"{marked}. {read.evidence}")
    if read.fix:
        return Finding("solved", read.fix, f"{marked}. No comment names the change; this is from {read.fix.place}.")
    return Finding("solved", None, f"{marked}. No comment states the fix.")
