"""The passage of a message that states its fix, verbatim."""

from textwrap import dedent

from seenit_ingest.conversation import Turn
from seenit_ingest.conversation.cues import Cue, cues_in
from seenit_ingest.conversation.prose import spelled_out
from seenit_ingest.conversation.sentences import Piece, pieces_of
from seenit_ingest.limits import PASSAGE_CHARACTERS, PASSAGE_WITH_CODE_CHARACTERS, PROSE_CHARACTERS

_WORTH: dict[Cue, float] = {
    "committed": 3.0,
    "remedy": 3.0,
    "advice": 2.0,
    "found": 2.0,
    "success": 1.5,
    "cause": 1.5,
    "thanks": -1.0,
    "request": -1.0,
}


def passage_of(turn: Turn) -> str | None:
    """The best stretch of sentences and code. It never crosses a quote."""
    best, passage = float("-inf"), None
    for text in [run[: 8 * PROSE_CHARACTERS] for role, run in turn.parts.blocks if role == "own"][:40]:
        pieces = list(pieces_of(text, turn.person))
        worths = [_worth(text, piece) for piece in pieces]
        for first in range(len(pieces)):
            total = 0.0
            for last in range(first, len(pieces)):
                piece = pieces[last]
                room = PASSAGE_WITH_CODE_CHARACTERS if piece.is_code else PASSAGE_CHARACTERS
                if last > first and piece.end - pieces[first].start > room:
                    break
                total += worths[last]
                if total > best:
                    best, passage = total, text[pieces[first].start : piece.end]
    return dedent(passage[:PASSAGE_WITH_CODE_CHARACTERS]).strip() if passage else None


def _worth(text: str, piece: Piece) -> float:
    if piece.is_code:
        return 0.5 if piece.end - piece.start < PASSAGE_CHARACTERS else -0.5
    said = cues_in(spelled_out(text[piece.start : piece.end]))
    return next((worth for cue, worth in _WORTH.items() if cue in said), 0.05)
