"""What a piece of prose does: advise, confirm, reject, thank. The phrases are in `cues.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

from seenit_ingest.conversation.phrases import Phrase

Cue = Literal[
    "success",
    "works",
    "found",
    "trouble",
    "failure",
    "retraction",
    "progress",
    "thanks",
    "credit",
    "plea",
    "agreement",
    "committed",
    "checked",
    "remedy",
    "own_fix",
    "advice",
    "action",
    "cause",
    "pointer",
    "request",
    "me_too",
    "cannot_reproduce",
    "doubt",
    "housekeeping",
    "complaint",
]


def cues_in(words: str) -> dict[Cue, int]:
    """Each cue in this spelled-out text, with where it last occurs."""
    index = _index()
    found: dict[Cue, int] = {}
    offset = 0
    for sentence in words.split(" . "):
        vocabulary = set(sentence.split())
        for word in index.keys() & vocabulary:
            for cue, phrase in index[word]:
                if not any(map(vocabulary.isdisjoint, phrase.also_needs)) and (
                    end := phrase.end_in(f" . {sentence} . ")
                ):
                    found[cue] = max(offset + end, found.get(cue, 0))
        offset += len(sentence) + 3
    return found


@cache
def _index() -> dict[str, list[tuple[Cue, Phrase]]]:
    """Phrases by the rarest words that they need."""
    table = tomllib.loads(files(__package__).joinpath("cues.toml").read_text(encoding="utf-8"))
    index: dict[str, list[tuple[Cue, Phrase]]] = {}
    for cue in get_args(Cue):
        for source in table[cue]["phrases"]:
            phrase = Phrase(source, table["classes"], table[cue].get("unless"))
            for word in phrase.keys:
                index.setdefault(word, []).append((cue, phrase))
    return index
