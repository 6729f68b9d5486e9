"""`seenit schema`"""

import click

from seenit.integrations import schemas


@click.command("schema")
@click.argument("name", type=click.Choice(list(schemas.TYPES)))
def command(name: str) -> None:
    """Print the JSON Schema of a record or a search result.

    \b
    Example:
      seenit schema search-result > search-result.json
    """
    click.echo(schemas.schema(name))
