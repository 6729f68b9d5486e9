"""`seenit stats`"""

import click

from seenit.cli import common


@click.command("stats")
@common.json_option
def command(as_json: bool) -> None:
    """Show how much the knowledge base holds.

    \b
    Example:
      seenit --kb /shared/seenit stats
    """
    with common.knowledge_base() as kb:
        stats = kb.stats()
    if as_json:
        common.echo_json(stats)
        return
    rows = {
        "Folder": stats.path,
        "Size": f"{stats.bytes / 1e6:,.1f} MB, indexed by {stats.engine}",
        "Messages": f"{stats.messages:,}",
        "Records": f"{stats.records:,}, of which {stats.with_errors:,} open with an error",
        "Statuses": _listed(stats.statuses),
        "Kinds": _listed(stats.kinds),
    }
    common.echo("\n".join(f"{name:<10}{value}" for name, value in rows.items() if value))


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())
