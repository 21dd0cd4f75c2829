"""Reports to tournaments the results that the archive has and a backup lacks."""

from roundhouse.storage.key_scan import DiskSet
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.streams.store import EventStore


async def report_results(
    store: EventStore, archive_wins: DiskSet, already_archived: DiskSet, superseded: DiskSet
) -> None:
    """Of the games in `archive_wins`, the backup has `already_archived` as archived, `superseded` as live."""
    log = GameLog(store)
    for game in archive_wins:
        if game in already_archived or TOURNAMENTS not in (record := await log.record(game)).waits_for:
            continue
        # A table that the backup lacks may be paired again with other seats, so its tournament must ask.
        if game in superseded or not record.created.tournament:
            [last] = await log.entries(game, record.version - 1, 1)
            stream = game_stream(game)
            due = store.keys.due(stream.partition, TOURNAMENTS)
            await store.redis.zadd(due, {str(stream): last.time.ToMilliseconds()})
