"""`seenit extract`"""

import click
from msgspec import structs

from seenit import KnowledgeBase
from seenit.cli import common
from seenit.output import terminal
from seenit_ingest import logs


@click.command("extract")
@click.argument("files", nargs=-1, type=common.LOG_FILE)
@common.json_option
def command(files: tuple[str, ...], as_json: bool) -> None:
    """Show a log's root causes and toolchain.

    It needs no knowledge base. With no FILES, it reads standard input.

    \b
    Example:
      seenit extract --json build.log
    """
    for number, name in enumerate(files or ["-"]):
        with common.open_log(name) as stream:
            found = KnowledgeBase.extract(logs.read_text(stream))
        shown = click.format_filename(name)
        if as_json:
            common.echo_json({"file": shown, **structs.asdict(found)})
        else:
            common.echo("\n" * bool(number) + terminal.extraction(shown, found, common.width()))
