"""Ways in for other programs: HTTP, MCP, a wrapped command, and the schemas of what they get back."""

from collections.abc import Iterator
from contextlib import contextmanager

from seenit import KnowledgeBase, NotFoundError, Record, SeenitError


@contextmanager
def needing_extra(name: str) -> Iterator[None]:
    """Around the import of a module whose libraries come with an extra."""
    try:
        yield
    except ImportError as error:
        raise SeenitError(f"This needs the {name} extra ({error}). Run: pip install 'seenit[{name}]'") from error


def shared_record(kb: KnowledgeBase, id: str, private: bool) -> Record:
    """A record to hand to someone else, to whom a private note does not exist unless `private` is set."""
    record = kb.get(id)
    if record.private and not private:
        raise NotFoundError(f"There is no record {id.strip().lower()}.")
    return record
