"""A line that says what went wrong, and a title for a record that has none."""

from itertools import islice
from textwrap import shorten

from seenit_ingest.conversation import Turn
from seenit_ingest.conversation.cues import cues_in
from seenit_ingest.conversation.prose import spelled_out
from seenit_ingest.conversation.sentences import pieces_of
from seenit_ingest.conversation.unfolding import quoted_subject
from seenit_ingest.limits import PROSE_CHARACTERS
from seenit_ingest.problems import Case
from seenit_ingest.subjects import title_of

_SUMMARY_CHARACTERS = 300
_TITLE_CHARACTERS = 100
_SENTENCES_READ = 8
_SHORTEST_SENTENCE = 20


def summary_of(case: Case) -> str:
    """The root cause or, where no error was pasted, the sentence that describes the trouble."""
    return _one_line(case.errors[0].text if case.errors else _complaint(case.report), _SUMMARY_CHARACTERS)


def title_from(opening: Turn, summary: str) -> str:
    """For a text with no subject: that of the mail it quotes, else its summary."""
    return title_of(quoted_subject(opening.parts) or "") or _one_line(summary, _TITLE_CHARACTERS) or "Untitled"


def _complaint(turn: Turn) -> str:
    text = turn.parts.own[:PROSE_CHARACTERS]
    prose = (text[piece.start : piece.end] for piece in pieces_of(text, turn.person) if not piece.is_code)
    first = ""
    for sentence in islice((one for one in prose if len(one) >= _SHORTEST_SENTENCE), _SENTENCES_READ):
        if "complaint" in cues_in(spelled_out(sentence)):
            return sentence
        first = first or sentence
    return first


def _one_line(text: str, width: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= width else shorten(line[: width + 1], width, placeholder=" …")
