"""Going on with what is left after a store has lost data."""

from contextlib import closing

from roundhouse.storage.key_list import KeyList
from roundhouse.storage.rebuild import rebuild
from roundhouse.storage.restore import announce_restore
from roundhouse.storage.results import report_results
from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.streams.store import Store, reaching_redis


async def accept_loss(store: Store) -> int:
    """Safe to repeat, and harmless to a store that is whole. Gives the number of archived games given up."""
    with reaching_redis():
        lost, whole = 0, await store.watermarks.are_met()
        if store.archive:
            await _adopt_archive(store)
            lost = await store.losses.accept()
        await rebuild(store)
        if not whole:
            await announce_restore(store)
        await store.watermarks.accept()
        return lost


async def _adopt_archive(store: Store) -> None:
    """Make Redis follow the archive wherever that has more of a game, and tell tournaments the results."""
    archive = store.transfers.archive
    with closing(KeyList()) as adopted, closing(KeyList()) as overtaken, closing(KeyList()) as none:
        async for game, edition in archive.editions():
            own = game_stream(game)
            if await store.redis.hget(store.keys.archived(own.partition), game):
                continue
            if await store.redis.exists(store.keys.entries(own)):
                copy = await archive.get(game)
                if all(
                    [(await store.head(each.stream)).version >= len(each.entries) for each in copy.streams]
                ):
                    continue
                await store.redis.delete(
                    *(key for each in copy.streams for key in store.keys.of_append(each.stream)[:2])
                )
                overtaken.add(game)
            await store.transfers.mark(game, edition)
            adopted.add(game)
        await report_results(store, adopted, none, overtaken)
        # Redis may have work due for them, and a rebuild looks only at games in Redis.
        for game in overtaken:
            await store.transfers.bring_back(game, await archive.edition(game))
