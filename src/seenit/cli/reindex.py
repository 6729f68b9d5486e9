"""`seenit reindex`"""

import click

from seenit.cli import common
from seenit.output.phrases import count
from seenit_index.engines import ENGINES


@click.command("reindex")
@click.option("--engine", type=click.Choice(ENGINES), help="Switch to this search engine.")
@common.json_option
def command(engine: str | None, as_json: bool) -> None:
    """Derive the records and the index again.

    It works from the stored messages, with no network. Searches use the old index until the new one is complete.

    \b
    Example:
      seenit reindex --engine whoosh
    """
    with common.knowledge_base() as kb:
        records = kb.reindex(engine)
        engine = kb.stats().engine
    if as_json:
        common.echo_json({"records": records, "engine": engine})
    else:
        common.echo(f"Indexed {count(records, 'record')} with {engine}.")
