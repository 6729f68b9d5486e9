"""One person's contribution to a conversation."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from seenit_ingest.conversation import cues
from seenit_ingest.conversation.cues import Cue
from seenit_ingest.conversation.prose import prose_of, spelled_out
from seenit_ingest.messages import Message
from seenit_ingest.parts import Parts
from seenit_ingest.records import Diagnostic

_SOLVED_TAG = re.compile(r"[\[(] ?(?:solved|resolved|fixed|solution) ?[\])]|^\W*(?:re)?solved\b|[-:] ?solved\W*$", re.I)
_NAME_WORD = re.compile(r"[^\W_]{2,}")


@dataclass(eq=False)
class Turn:
    """A message, or an earlier mail that survives only as a quote in `message`."""

    message: Message
    number: int  # The message's place in its thread, from 1.
    author: str | None
    parts: Parts
    text: str  # The author's words and pastes, each on the line that it has in the message.
    errors: list[Diagnostic]
    is_quote: bool = False
    _said: dict[Cue, bool] = field(default_factory=dict)

    @cached_property
    def person(self) -> frozenset[str]:
        return person_of(self.author)

    @cached_property
    def words(self) -> str:
        return spelled_out(prose_of(self.parts.own))

    def says(self, cue: Cue) -> bool:
        if cue not in self._said:
            self._said[cue] = cue.found_in(self.words)
        return self._said[cue]

    def is_by(self, other: "Turn") -> bool:
        return self is other or bool(self.person and self.person == other.person)

    @property
    def advises(self) -> bool:
        return self.says(cues.ADVICE) or self.says(cues.REMEDY) or self.says(cues.COMMITTED)


def person_of(author: str | None) -> frozenset[str]:
    """The same for "Ada Byron", "Byron, Ada" and "Ada Byron via Tools-dev"."""
    name = (author or "").casefold().partition(" via ")[0]
    return frozenset(_NAME_WORD.findall(name) or name.split())


def is_tagged_solved(title: str | None) -> bool:
    return bool(title and _SOLVED_TAG.search(title))
