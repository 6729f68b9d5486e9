"""`seenit show`"""

import click

from seenit import KnowledgeBase, NotFoundError, Record
from seenit.cli import common
from seenit.output import terminal


@click.command("show")
@click.argument("id")
@common.json_option
def command(id: str, as_json: bool) -> None:
    """Show a record and its whole thread.

    ID is a record's id, or a unique start of it.

    \b
    Example:
      seenit show 7f3a9c1e
    """
    with common.knowledge_base() as kb:
        record = kb.get(id)
        master = _master(kb, record)
    if as_json:
        common.echo_json(record)
    else:
        common.echo(terminal.record(record, master, common.width()))


def _master(kb: KnowledgeBase, record: Record) -> Record | None:
    """The end of the chain of duplicates, as far as it is here."""
    seen, master = {record.id}, None
    while (id := (master or record).duplicate_of) and id not in seen:
        seen.add(id)
        try:
            master = kb.get(id)
        except NotFoundError:
            break
    return master
