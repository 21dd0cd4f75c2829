import os
import shutil
from itertools import count
from pathlib import Path

import click

from roundhouse.cli._store import data_option, on_store

_ARCHIVE = "ROUNDHOUSE_ARCHIVE_URL"


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Write every game, player and tournament to one file.

    Play may go on meanwhile. The file holds secrets, such as the seeds of games in play.
    """
    from roundhouse.storage.backup import save
    from roundhouse_eventstore.archive.losses import loss_report
    from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors

    async def back_up(store: EventStore) -> int:
        with translate_redis_errors():
            # A URL from the environment may be mistaken, so there only the platform declares games lost.
            own_archive = store.archive and not any(name.startswith(_ARCHIVE) for name in os.environ)
            lost = await (store.losses.audit() if own_archive else store.losses.count())
            games = {game async for _, game, _ in store.losses.games(accepted=False)}
        if lost:
            click.echo(f"This backup is incomplete. {loss_report(lost)}", err=True)
            _keep_earlier(file, games)
        return await save(store, file)

    streams = on_store(data, back_up)
    click.echo(f"Backed up {streams:,} streams to {file}.")


def _keep_earlier(file: Path, lost: set[str]) -> None:
    """The backup that is about to be replaced may hold the only copy of the lost games."""
    if file.is_file() and file.stat().st_size and not lost <= _known_losses(file):
        names = (f"{file.name}.before-loss{f'-{number}' if number > 1 else ''}" for number in count(1))
        earlier = next(path for path in map(file.with_name, names) if not path.exists())
        shutil.copy2(file, earlier)
        click.echo(f"The earlier backup is kept as {earlier}.", err=True)


def _known_losses(file: Path) -> set[str]:
    """The games that were lost already when this backup was made."""
    from roundhouse.local.errors import CannotRun
    from roundhouse.storage.backup_file import records
    from roundhouse.storage.key_policies import kind_of

    try:
        pages = (record.key for record in records(file) if kind_of(record.key.name) == "lost")
        return {field.name.decode() for page in pages for field in page.fields}
    except CannotRun:
        return set()
