from pathlib import Path

import click

from roundhouse.cli._store import data_option, on_store


@click.command()
@data_option
def rebuild(data: Path | None) -> None:
    """Make the lists and what is due again from the logs.

    Play may go on meanwhile.
    """
    from roundhouse.storage import rebuild
    from roundhouse_eventstore.streams.store import EventStore

    async def both(store: EventStore) -> tuple[int, int]:
        return await rebuild.rebuild_archived(store), await rebuild.rebuild(store)

    games, streams = on_store(data, both)
    click.echo(f"Rebuilt from {streams:,} streams in Redis and {games:,} archived games.")
