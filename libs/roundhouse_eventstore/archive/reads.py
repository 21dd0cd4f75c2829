"""Reads a game's streams from Redis or the archive. A game in Redis costs one round trip."""

from typing import Any

from roundhouse_eventstore.archive.games import Row
from roundhouse_eventstore.archive.transfers import Transfers, row_of
from roundhouse_eventstore.backend import RedisBackend
from roundhouse_eventstore.keys import Stream

# Returns the game's tombstone, which is a number, or else the command's reply.
_READ_UNLESS_ARCHIVED = """
return tonumber(redis.call('HGET', KEYS[2], ARGV[1])) or redis.call(ARGV[2], KEYS[1], unpack(ARGV, 3))
"""


class ReadThrough:
    """Call these methods inside `translate_redis_errors`."""

    def __init__(self, backend: RedisBackend, transfers: Transfers) -> None:
        self._backend = backend
        self._transfers = transfers
        self._keys = backend.keys
        self._script = backend.redis.register_script(_READ_UNLESS_ARCHIVED)

    async def entries(self, stream: Stream, after: int, count: int | None) -> list[Row]:
        limit = () if count is None else ("COUNT", count)
        found = await self._read(stream, self._keys.entries(stream), "XRANGE", f"{after + 1}-0", "+", *limit)
        if isinstance(found, int):
            return await self._transfers.archive.read(stream, found, after, count)
        return [row_of(*entry) for entry in found]

    async def last(self, stream: Stream) -> list[Row]:
        found = await self._read(stream, self._keys.entries(stream), "XREVRANGE", "+", "-", "COUNT", 1)
        if isinstance(found, int):
            return await self._transfers.archive.last(stream, found)
        return [row_of(*entry) for entry in found]

    async def receipt(self, stream: Stream, name: str, *, durably: bool = False) -> bytes | None:
        key = self._keys.receipts(stream)
        found: bytes | int | None = await self._read(stream, key, "HGET", name, durably=durably)
        if isinstance(found, int):
            return await self._transfers.archive.receipt(stream, found, name)
        return found

    async def _read(self, stream: Stream, key: str, *command: str | int, durably: bool = False) -> Any:
        keys, values = [key, self._keys.tombstones(stream.partition)], [stream.game, *command]
        return await (
            self._backend.durably(self._script, keys, values) if durably else self._script(keys, values)
        )
