"""A note is its file: an edit replaces it, and deleting the file drops it. Archives, by contrast, only ever grow."""

from collections import defaultdict

from seenit.pipeline.places import path_of
from seenit.store import items
from seenit.store.database import Store
from seenit.store.packing import Packed
from seenit.store.sources import Place


class NoteFiles:
    """The notes that a run has read, by source."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._origins: set[int] = set()
        self._copies: dict[int, dict[tuple[str, int], int]] = defaultdict(dict)

    def note(self, source: int, origin: int, item: Packed) -> None:
        if item.topic and item.topic.kind == "note":
            self._origins.add(origin)
            self._copies[source][items.member_of(item), item.digest] = origin

    def prune(self, source: int, place: Place) -> None:
        stale = []
        for id, member, digest, origin, name in items.notes_of(self._store, source):
            if read_from := self._copies[source].get((member, digest)):
                items.move(self._store, id, read_from)
            elif origin in self._origins or _is_deleted(place, name):
                stale.append(id)
        items.delete(self._store, stale)


def _is_deleted(place: Place, name: str) -> bool:
    """Only a Markdown file of a local folder can be seen to be gone, not a note in a bundle or an export."""
    folder = path_of(place)
    if place.is_remote or not folder.is_dir() or not name.lower().endswith((".md", ".markdown")):
        return False
    path = folder / name
    return not path.exists() and not any(parent.is_file() for parent in path.parents)
