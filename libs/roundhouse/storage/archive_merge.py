"""Merges an archive that has outlived its Redis with the older games of a backup or a damaged Redis."""

from collections.abc import Container, Iterable

from roundhouse.storage.key_scan import DiskSet
from roundhouse_eventstore.archive import Archive, Row
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_proto.backup.v1.backup_pb2 import Record


async def find_archive_wins(archive: Archive, backup: Iterable[Record], archive_wins: DiskSet) -> None:
    """Adds each archived game to `archive_wins`, unless the backup has all of its entries and more."""
    with DiskSet() as archived, DiskSet() as covered, DiskSet() as longer:
        async for game, _ in archive.editions():
            archived.add(game)
        if not len(archived):
            return
        last: list[Row] = []
        for record in backup:
            page = record.stream
            if not page.entries or (stream := Stream.parse(page.name.encode())).game not in archived:
                continue
            if not page.continues:
                last = await archive.last(stream, 1)
            if not last or page.entries[-1].version > last[0].version:
                longer.add(stream.game)
            if last and any(entry.id == last[0].id for entry in page.entries):
                covered.add(page.name)
        for game in archived:
            if game not in longer or any(
                str(each.stream) not in covered for each in (await archive.get(game)).streams
            ):
                archive_wins.add(game)


async def finish_merge(
    store: EventStore, archive_wins: DiskSet, superseded: DiskSet, already_archived: Container[str] = ()
) -> None:
    """Reports to tournaments the results that only the archive has, and moves superseded games into Redis.

    Of the games in `archive_wins`, the older store has `superseded` as live, `already_archived` as archived.
    """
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
    # The older store may have work due for them, and a rebuild looks only at games in Redis.
    for game in superseded:
        await store.transfers.unarchive(game, await store.transfers.archive.edition(game))
