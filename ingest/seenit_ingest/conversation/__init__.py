"""Read a thread as turns: who spoke, in what words, and which errors they pasted."""

from collections.abc import Sequence
from itertools import zip_longest

from seenit_ingest.conversation.turns import Turn
from seenit_ingest.conversation.unfolding import quoted_author, unfold
from seenit_ingest.diagnostics import diagnose
from seenit_ingest.messages import Message
from seenit_ingest.parts import Parts, split
from seenit_ingest.parts.quotes import unquote
from seenit_ingest.subjects import says_reply

__all__ = ["Turn", "turns_of"]

# Only letters and digits survive every mailer, so only they tell whether a quote is a copy.
_WORDS_ONLY = bytes(byte if chr(byte).isalnum() or chr(byte) == "\n" else ord(" ") for byte in range(256))


def turns_of(messages: Sequence[Message], parts: Sequence[Parts]) -> list[Turn]:
    """The first turn opens the conversation, even if it survives only as a quote."""
    turns = [Turn(messages[0], 0, None, split(""), "", [])] if _lacks_report(messages[0]) else []
    seen: set[bytes] = set()
    last_to_quote = max((number for number, one in enumerate(parts, 1) if one.quoted), default=0)
    for number, (message, its_parts) in enumerate(zip(messages, parts, strict=True), 1):
        if its_parts.quoted and not turns and _holds_its_past(message, its_parts):
            turns += [_turn(message, number, *mail, is_quote=True) for mail in unfold(its_parts)]
            turns.append(_turn(message, number, message.author, its_parts))
        else:
            new = _with_quotes(message, number, its_parts, seen)
            turns += new if turns else reversed(new)
        if number < last_to_quote:
            seen.update(_words(message.text if number == 1 else its_parts.own + its_parts.footer))
    return turns


def _lacks_report(first: Message) -> bool:
    """A notification holds one comment on a bug. An empty turn then stands for the report."""
    return bool(first.topic and first.topic.kind == "bugzilla" and first.key.isdigit() and first.key != "0")


def _holds_its_past(message: Message, parts: Parts) -> bool:
    """A new question that is sent as a reply to some old mail also has quotes, but not the old subject."""
    is_reply = message.kind == "text" or says_reply(message.subject or "") or bool(message.parents)
    return is_reply and not message.topic and quoted_author(parts) is not None


def _with_quotes(message: Message, number: int, parts: Parts, seen: set[bytes]) -> list[Turn]:
    """Errors in unseen quotes are from a mail that is missing or, if nobody is credited, the author's own paste."""
    turn = _turn(message, number, message.author, parts)
    unseen = _unseen_quotes(parts, seen)
    errors = [error for error in diagnose(unseen) if not seen.issuperset(_words(error.text))] if unseen else []
    seen.update(_words(unseen))
    if not errors:
        return [turn]
    if author := None if message.topic else quoted_author(parts):
        words = unseen.strip("\n")
        return [Turn(message, number, author, Parts(words, "", "", [("own", words)]), unseen, errors, True), turn]
    turn.text = "\n".join(map(max, zip_longest(turn.text.split("\n"), unseen.split("\n"), fillvalue="")))
    turn.errors = diagnose(turn.text) if turn.errors else errors
    return [turn]


def _turn(message: Message, number: int, author: str | None, parts: Parts, *, is_quote: bool = False) -> Turn:
    text = "".join(run if role == "own" else _blanked(run) for role, run in parts.blocks)
    return Turn(message, number, author, parts, text, diagnose(text.rstrip()), is_quote)


def _unseen_quotes(parts: Parts, seen: set[bytes]) -> str:
    """The quoted paragraphs that no earlier message holds, on their own lines."""
    if not parts.quoted:
        return ""
    quotes = "".join(unquote(run) if role == "quoted" else _blanked(run) for role, run in parts.blocks)
    is_seen = map(seen.issuperset, map(bytes.split, _letters(quotes).split(b"\n\n")))
    pairs = zip(quotes.split("\n\n"), is_seen, strict=True)
    return "\n\n".join(["\n" * paragraph.count("\n") if known else paragraph for paragraph, known in pairs]).rstrip()


def _letters(text: str) -> bytes:
    return text.encode("ascii", "replace").translate(_WORDS_ONLY)


def _words(text: str) -> list[bytes]:
    return _letters(text).split()


def _blanked(text: str) -> str:
    return "\n" * text.count("\n")
