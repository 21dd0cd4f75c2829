"""The Redis under an event store. Streams, the archive's transfers and the watermarks all build on it."""

from collections.abc import AsyncIterator, Iterable, Sequence
from importlib.resources import files
from typing import Any, Literal, NamedTuple

from redis.commands.core import AsyncScript

from roundhouse_eventstore.keys import Keys
from roundhouse_runtime.redis.client import RedisClient
from roundhouse_runtime.redis.durability import Durability
from roundhouse_runtime.redis.replicas import replicated_script

SCAN_COUNT = 500


class RedisBackend(NamedTuple):
    """These methods raise redis-py's errors, so call them inside `translate_redis_errors`."""

    redis: RedisClient
    keys: Keys
    durability: Durability

    def load_script(self, path: str) -> AsyncScript:
        """Registers a Lua file, given its path within this package."""
        return self.redis.register_script(files(__package__).joinpath(path).read_text())

    async def durably(self, script: AsyncScript, keys: Sequence[str], values: Sequence[Any]) -> Any:
        """Runs a script once, and returns when disks and replicas have what it wrote and what it read."""
        quorum = await self.durability.quorum(keys[0])
        return await replicated_script(self.redis, quorum, script, keys, values)

    async def total_length(self, command: Literal["HLEN", "XLEN", "ZCARD"], keys: Iterable[str]) -> int:
        pipeline = self.redis.pipeline(transaction=False)
        for key in keys:
            pipeline.execute_command(command, key)
        return sum(await pipeline.execute())

    async def scan_pages(self, command: str, key: str) -> AsyncIterator[Any]:
        """The replies of `hscan`, `sscan` or `zscan` for a whole key, without the empty ones."""
        cursor = 0
        while True:
            cursor, found = await getattr(self.redis, command)(key, cursor, count=SCAN_COUNT)
            if found:
                yield found
            if not cursor:
                return
