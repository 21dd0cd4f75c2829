"""Redis's memory before and after finished games move to the archive, and what it costs to open one there.

Usage: python benchmarks/archive.py EMPTY_REDIS_URL [ARCHIVE_URL]

Bots play one whole game of each title. Each is stored many times under new ids, with four players and a
receipt for every move, and is indexed and copied to feeds as the services would.
"""

import asyncio
import secrets
import statistics
import sys
import tempfile
import time

import roundhouse
from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.streams.receipts import new_id
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_kernel.wire import write_batch
from roundhouse_lobby.service.archiver import Archiver
from roundhouse_lobby.service.index import GameIndex
from roundhouse_notices.service.fan_out import FanOut
from roundhouse_proto.log.v1.log_pb2 import Batch, GameCreated, Seat

GAMES = 100


def whole_game(title: str) -> list[Batch]:
    game, bot = roundhouse.new_game(title, 4, seed=1), roundhouse.bot("standard", seed=1)
    while not game.finished:
        game.play(bot.choose(game.view(game.next_seat)))
    return [write_batch(batch) for batch in game._table.batches]


async def store_game(log: GameLog, title: str, batches: list[Batch]) -> str:
    game, store = new_id(), log.store
    seats = [Seat(player=f"{seat:024}") for seat in range(4)]
    await log.create(game, GameCreated(title=title, seats=seats, creator=seats[0].player), batches)
    moves = [version for version, batch in enumerate(batches, 1) if batch.HasField("move")]
    receipts = {secrets.token_hex(16): f"{secrets.token_hex(16)} {version}" for version in moves}
    await store.redis.hset(store.keys.receipts(game_stream(game)), mapping=dict(receipts.items()))
    await GameIndex(log).update(game_stream(game))
    await FanOut(log, Feeds(store)).notify(game_stream(game))
    return game


async def memory(store: EventStore, pattern: str = "") -> float:
    """Bytes for each game, in the keys whose names hold the pattern."""
    keys = [key async for key in store.redis.scan_iter(f"{store.keys.prefix}:*{pattern}*")]
    sizes: list[int] = [await store.redis.memory_usage(key, samples=0) or 0 for key in keys]
    return sum(sizes) / GAMES


async def reading_ms(store: EventStore, games: list[str]) -> float:
    times = []
    for game in games[:20]:
        start = time.perf_counter()
        await store.read(game_stream(game))
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


async def measure(title: str, store: EventStore) -> None:
    log, batches = GameLog(store), whole_game(title)
    games = [await store_game(log, title, batches) for _ in range(GAMES)]
    # Services empty the inboxes, and a player's feed has a fixed size however much they play.
    for pattern in "inbox", "log:feed":
        async for key in store.redis.scan_iter(f"{store.keys.prefix}:*{pattern}*"):
            await store.redis.delete(key)
    before, in_redis = await memory(store), await reading_ms(store, games)
    archiver, start = Archiver(log, after_seconds=0), time.perf_counter()
    moved = sum([await archiver.archive_if_due(game) for game in games])
    seconds = time.perf_counter() - start
    after, expiring = await memory(store), await memory(store, "feeds:told")
    print(f"{title}: {len(batches)} versions; {moved} games archived at {moved / seconds:.0f} a second")
    print(f"  bytes a game: {before:,.0f} before, {after:,.0f} after, {after - expiring:,.0f} after 30 days")
    print(f"  ms to read one whole: {in_redis:.1f} in Redis, {await reading_ms(store, games):.1f} archived")


async def main(redis_url: str, archive_url: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder:
        for title in "1882", "civilization":
            prefix = f"bench-{secrets.token_hex(2)}"
            store = EventStore(
                redis_url, prefix, archive_url=archive_url or f"sqlite:///{folder}/archive.sqlite"
            )
            await measure(title, store)
            await store.close()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
