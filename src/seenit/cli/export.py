"""`seenit export`"""

import click

from seenit.cli import common


@click.command("export")
@click.option("--json", is_flag=True, expose_value=False, help="Accepted for symmetry: the output is always JSON.")
def command() -> None:
    """Print every record as JSON, one a line.

    `seenit ingest` reads the result, with the same ids and your corrections. Private notes are included.

    \b
    Example:
      seenit export | gzip > knowledge.jsonl.gz
    """
    with common.knowledge_base() as kb:
        for record in kb.records():
            common.echo_json(record)
