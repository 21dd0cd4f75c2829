"""`roundhouse restore`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from roundhouse.cli._store import data_option, on_store


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@click.option("--check", "only_check", is_flag=True, help="Check the file, and restore nothing.")
def restore(file: Path, data: Path | None, only_check: bool) -> None:
    """Fill an empty Redis from a backup. Games in an archive that has survived are kept."""
    from roundhouse.keeping import restoring
    from roundhouse.local.errors import CannotRun

    try:
        # First, so that a bad file does not even leave a data folder.
        contents = restoring.check(file)
    except CannotRun as error:
        raise click.ClickException(str(error)) from error
    if not only_check:
        on_store(data, lambda store: restoring.restore(store, file, contents), create=True)
    made = f"{datetime.fromtimestamp(contents.time, UTC):%Y-%m-%d %H:%M:%S} UTC"
    click.echo(
        f"{'The backup is sound:' if only_check else 'Restored'} {contents.streams:,} streams of {made}."
    )
