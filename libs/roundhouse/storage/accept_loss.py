"""Lets a store that has lost data continue with what is left."""

from roundhouse.storage.archive_merge import finish_merge
from roundhouse.storage.key_scan import DiskSet
from roundhouse.storage.rebuild import rebuild
from roundhouse.storage.restore import announce_restore
from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors


async def accept_loss(store: EventStore) -> int:
    """Returns the number of archived games given up. Idempotent, and harmless to an undamaged store."""
    with translate_redis_errors():
        lost, intact = 0, await store.watermarks.are_met()
        if store.archive:
            await _adopt_archive(store)
            lost = await store.losses.accept()
        await rebuild(store)
        if not intact:
            await announce_restore(store)
        await store.watermarks.accept()
        return lost


async def _adopt_archive(store: EventStore) -> None:
    """Uses the archive's copy of each game where it is ahead of Redis, and reports those games' results."""
    archive = store.transfers.archive
    with DiskSet() as adopted, DiskSet() as superseded:
        async for game, edition in archive.editions():
            own = game_stream(game)
            if await store.redis.hget(store.keys.tombstones(own.partition), game):
                continue
            if await store.redis.exists(store.keys.entries(own)):
                copy = await archive.get(game)
                if all(
                    [(await store.head(each.stream)).version >= len(each.entries) for each in copy.streams]
                ):
                    continue
                await store.redis.delete(
                    *(key for each in copy.streams for key in store.keys.append_keys(each.stream)[:2])
                )
                superseded.add(game)
            await store.transfers.put_tombstone(game, edition)
            adopted.add(game)
        await finish_merge(store, adopted, superseded)
