from datetime import UTC, datetime
from pathlib import Path

import click

from roundhouse.cli._store import data_option, on_store


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@click.option("--check", "only_check", is_flag=True, help="Check the file, and restore nothing.")
@click.option("--lost-games", is_flag=True, help="Restore only the games that the archive has lost.")
def restore(file: Path, data: Path | None, only_check: bool, lost_games: bool) -> None:
    """Fill an empty Redis from a backup. Games in an archive that has survived are kept."""
    from roundhouse.storage import restore
    from roundhouse.storage.locate import OnDamage
    from roundhouse.storage.lost_games import restore_lost_games
    from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors

    async def restore_all(store: EventStore) -> None:
        await restore.restore(store, file, contents)
        with translate_redis_errors():
            await store.watermarks.accept()

    # Checked first, so that a bad file does not even create a data folder.
    contents = restore.check(file)
    if lost_games and not only_check:
        restored, left = on_store(data, lambda store: restore_lost_games(store, file))
        click.echo(f"Lost games restored: {restored:,}. Still lost, as the backup lacks their end: {left:,}.")
        return
    if not only_check:
        on_store(data, restore_all, create=True, on_damage=OnDamage.EMPTY)
    made = f"{datetime.fromtimestamp(contents.time, UTC):%Y-%m-%d %H:%M:%S} UTC"
    click.echo(
        f"{'The backup is sound:' if only_check else 'Restored'} {contents.streams:,} streams of {made}."
    )
