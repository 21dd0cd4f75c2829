"""The Redis under an event store. Streams, the archive's transfers and the watermarks all build on it."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from redis.commands.core import AsyncScript

from roundhouse_eventstore.keys import Keys
from roundhouse_runtime.redis.client import RedisClient
from roundhouse_runtime.redis.durability import Durability
from roundhouse_runtime.redis.replicas import replicated_script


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
