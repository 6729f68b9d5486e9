"""`seenit sync`"""

import click

from seenit.cli import common
from seenit.cli.ingest import report


@click.command("sync")
@click.argument("names", nargs=-1)
@common.json_option
def command(names: tuple[str, ...], as_json: bool) -> None:
    """Read what has changed in the sources.

    With no NAMES it takes them all. One that fails does not stop the others, and makes the exit status 1.

    \b
    Example, for cron:
      17 3 * * *  seenit --kb /shared/seenit sync
    """
    with common.knowledge_base() as kb:
        summary = kb.sync(*names)
    report(summary, as_json)
