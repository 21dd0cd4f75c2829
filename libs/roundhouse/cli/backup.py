"""`roundhouse backup`."""

from pathlib import Path

import click

from roundhouse.cli._store import data_option, on_store


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Write every game, player and tournament to one file.

    Play may go on meanwhile. The file holds secrets, such as the seeds of games in play.
    """
    from roundhouse.keeping.saving import save

    streams = on_store(data, lambda store: save(store, file))
    click.echo(f"Backed up {streams:,} streams to {file}.")
