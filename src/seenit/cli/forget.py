"""`seenit forget`"""

import click

from seenit.cli import common
from seenit.output.phrases import count


@click.command("forget")
@click.option("--source", metavar="NAME", help="A source, by name or location. What other sources also gave stays.")
@click.option("--record", metavar="ID", help="A record.")
@click.option("--message", metavar="KEY", help="With --record: only this message of it.")
@click.option("--author", metavar="NAME", help="All by this author, as `seenit show` prints the name.")
@common.json_option
def command(source: str | None, record: str | None, message: str | None, author: str | None, as_json: bool) -> None:
    """Remove a source, a record, a message or an author.

    A forgotten record, message or author stays gone after a sync, and this cannot be undone. Other people's quotes
    of a message stay.

    \b
    Examples:
      seenit forget --source dev-list
      seenit forget --record 7f3a9c1e --message 20190301.1@example.org
      seenit forget --author "Ada Quill"
    """
    if sum(map(bool, (source, record, author))) != 1 or (message and not record):
        raise click.UsageError("Give one of --source, --record and --author. --message goes with --record.")
    with common.knowledge_base() as kb:
        if record:
            gone = kb.forget_message(record, message) if message else kb.forget_record(record)
        else:
            gone = kb.forget_source(source) if source else kb.forget_author(author or "")
    if as_json:
        common.echo_json({"messages": gone})
    else:
        common.echo(f"Forgot {count(gone, 'message')}.")
