"""Read a thread as turns: who spoke, in what words, and which errors they pasted."""

from collections.abc import Sequence

from seenit_ingest.conversation.turns import Turn
from seenit_ingest.conversation.unfolding import quoted_author, unfold
from seenit_ingest.diagnostics import diagnose
from seenit_ingest.messages import Message
from seenit_ingest.parts import Parts
from seenit_ingest.parts.quotes import unquote
from seenit_ingest.subjects import says_reply

__all__ = ["Turn", "turns_of"]

_NEW_WORDS = 0.15  # A quoted paragraph with a smaller share of unseen words is a rewrapped copy.


def turns_of(messages: Sequence[Message], parts: Sequence[Parts]) -> list[Turn]:
    """The first turn opens the conversation, even if it survives only as a quote."""
    turns: list[Turn] = []
    seen: set[str] = set()
    for number, (message, its_parts) in enumerate(zip(messages, parts, strict=True), 1):
        if its_parts.quoted and not turns and _holds_its_past(message, its_parts):
            turns += [_turn(message, number, *mail, is_quote=True) for mail in unfold(its_parts)]
            turns.append(_turn(message, number, message.author, its_parts))
            seen.update(its_parts.quoted.split())
        else:
            new = _with_quotes(message, number, its_parts, _unseen_quotes(its_parts, seen))
            turns += new if turns else reversed(new)
        if number < len(messages):
            seen.update(its_parts.own.split(), its_parts.footer.split())
    return turns


def _holds_its_past(message: Message, parts: Parts) -> bool:
    """A new question that is sent as a reply to some old mail also has quotes, but not the old subject."""
    is_reply = message.kind == "text" or says_reply(message.subject or "") or bool(message.parents)
    return is_reply and not message.topic and quoted_author(parts) is not None


def _with_quotes(message: Message, number: int, parts: Parts, unseen: str) -> list[Turn]:
    """Errors in unseen quotes are from a mail that is missing or, if nobody is credited, the author's own paste."""
    turn = _turn(message, number, message.author, parts)
    errors = diagnose(unseen) if unseen else []
    if not errors:
        return [turn]
    if author := None if message.topic else quoted_author(parts):
        words = unseen.strip("\n")
        return [Turn(message, number, author, Parts(words, "", "", [("own", words)]), unseen, errors, True), turn]
    turn.text = "\n".join(map(max, turn.text.split("\n"), unseen.split("\n")))
    turn.errors = diagnose(turn.text) if turn.errors else errors
    return [turn]


def _turn(message: Message, number: int, author: str | None, parts: Parts, *, is_quote: bool = False) -> Turn:
    text = "".join(run if role == "own" else _blanked(run) for role, run in parts.blocks)
    return Turn(message, number, author, parts, text, diagnose(text.rstrip()), is_quote)


def _unseen_quotes(parts: Parts, seen: set[str]) -> str:
    """The quoted paragraphs that no earlier message holds, on their own lines. Their words are then seen."""
    if not parts.quoted:
        return ""
    quotes = "".join(unquote(run) if role == "quoted" else _blanked(run) for role, run in parts.blocks)
    paragraphs = quotes.split("\n\n")
    fresh: set[str] = set()
    for index, paragraph in enumerate(paragraphs):
        words = paragraph.split()
        if not seen.issuperset(words) and len(new := set(words) - seen) > _NEW_WORDS * len(set(words)):
            fresh |= new
        else:
            paragraphs[index] = _blanked(paragraph)
    seen |= fresh
    return "\n\n".join(paragraphs) if fresh else ""


def _blanked(text: str) -> str:
    return "\n" * text.count("\n")
