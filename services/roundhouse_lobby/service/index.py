"""The game list index: a projection that is rebuilt from the log if deleted.

Each partition has one sorted set, in the same Redis slot as its games, with members of the form `INDEX_KEY
TIME-GAME`. An archived game's members move to the archive with it.
"""

import heapq
from collections.abc import AsyncIterator, Callable
from functools import partial
from itertools import chain, islice
from typing import Any

from roundhouse_eventstore.games.index_keys import LISTS, games_of, index_keys, may_list_finished
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.keys import GAME, PARTITIONS, Stream
from roundhouse_eventstore.streams.store import translate_redis_errors
from roundhouse_kernel.errors import NotFound
from roundhouse_lobby.service.stream_scan import scan_stream_ids
from roundhouse_proto.log.v1.log_pb2 import Entry

REBUILD_CHECK_SECONDS = 2.0
PAGE_SIZE = 200
MAX_BACKLOG = 64
"""Unindexed games per partition. There are more only while the index is being rebuilt."""
_COMPLETE = "whole"
"""A flag member: every game of the partition is indexed, or queued to be."""

# The version check keeps a slow writer from undoing a later update.
_UPDATE = """
if redis.call('EXISTS', KEYS[3]) == 0 then return end
local before = cjson.decode(redis.call('HGET', KEYS[2], ARGV[1]) or '[0]')
if tonumber(before[1]) > tonumber(ARGV[2]) then return end
for i = 2, #before do redis.call('ZREM', KEYS[1], before[i]) end
for i = 3, #ARGV do redis.call('ZADD', KEYS[1], 0, ARGV[i]) end
redis.call('HSET', KEYS[2], ARGV[1], cjson.encode({unpack(ARGV, 2)}))
"""


def position_of(game: str, first: Entry) -> str:
    return f"{first.time.ToMicroseconds():017}-{game}"


def game_at(place: str) -> str:
    return place.partition("-")[2]


class GameIndex:
    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._redis = log.store.redis
        self._keys = log.store.keys

    async def places(self, index_key: str, after: str, count: int) -> list[str]:
        """Return the `TIME-GAME` positions under an index key, newest first, starting past `after`."""
        span = f"({index_key} {after or '~'}", f"({index_key} ", "LIMIT", 0, count
        members = heapq.merge(
            *await self._in_each("ZREVRANGEBYLEX", self._keys.list_index, *span), reverse=True
        )
        places = [member.decode().removeprefix(f"{index_key} ") for member in islice(members, count)]
        # Read the archive second, so that a game archived in between is found twice rather than missed.
        if (archive := self._log.store.archive) and may_list_finished(index_key):
            places += await archive.places(index_key, after or "~", count)
        return sorted(set(places), reverse=True)[:count]

    async def unarchived_games(self, player: str) -> AsyncIterator[str]:
        """Yield the player's games in Redis, and all unindexed ones, so callers must check each record."""
        # Read the backlog first, so that a game indexed in between is found twice rather than missed.
        backlog, prefix = await self._backlog(), f"{games_of(player)} "
        indexed = await self._in_each("ZRANGEBYLEX", self._keys.list_index, f"({prefix}", f"({prefix}~")
        for name in chain(*backlog):
            yield Stream.parse(name).id
        for member in chain(*indexed):
            yield game_at(member.decode().removeprefix(prefix))

    async def all_games(self, player: str) -> AsyncIterator[str]:
        """Like `unarchived_games`, with the player's archived games too."""
        async for game in self.unarchived_games(player):
            yield game
        after = ""
        while places := await self.places(games_of(player), after, PAGE_SIZE):
            for after in places:
                yield game_at(after)

    async def is_complete(self) -> bool:
        """Return False while the index is being rebuilt, when a player's games may be missing from it."""
        return all(len(games) < MAX_BACKLOG for games in await self._backlog())

    async def update(self, stream: Stream) -> None:
        try:
            record = await self._log.record(stream.id)
        except NotFound:
            await self._log.store.dismiss(stream, 0, LISTS)
            return
        [first] = await self._log.entries(record.id, count=1)
        members = [f"{index_key} {position_of(record.id, first)}" for index_key in index_keys(record)]
        keys = self._keys.list_index(stream.partition), self._keys.list_members(stream.partition)
        with translate_redis_errors():
            await self._redis.eval(
                _UPDATE, 3, *keys, self._keys.entries(stream), record.id, record.version, *members
            )
        await self._log.store.dismiss(stream, record.version, LISTS)

    async def rebuild_missing(self) -> None:
        """Rebuild any partition whose set has been deleted."""
        for partition, flag in enumerate(await self._in_each("ZSCORE", self._keys.list_index, _COMPLETE)):
            if flag is None:
                await self._rebuild(partition)

    async def _rebuild(self, partition: int) -> None:
        """Queue every game for indexing. The completion flag is set last, so an interrupted run restarts."""
        async for games in scan_stream_ids(self._log.store, partition, GAME):
            await self._redis.zadd(
                self._keys.due(partition, LISTS), {str(game_stream(id)): 0 for id in games}
            )
        await self._redis.zadd(self._keys.list_index(partition), {_COMPLETE: 0})

    async def _backlog(self) -> list[list[bytes]]:
        return await self._in_each("ZRANGE", partial(self._keys.due, service=LISTS), 0, MAX_BACKLOG - 1)

    async def _in_each(self, command: str, key_of: Callable[[int], str], *arguments: str | int) -> list[Any]:
        """Run a command on one key of every partition, and return the replies by partition."""
        pipeline = self._redis.pipeline(transaction=False)
        for partition in range(PARTITIONS):
            pipeline.execute_command(command, key_of(partition), *arguments)
        with translate_redis_errors():
            return await pipeline.execute()
