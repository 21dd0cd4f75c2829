"""Detects that Redis has lost acknowledged appends, as when it restarts empty or from an older copy.

Redis counts each partition's appends, and a watermark is a count that was acknowledged. Processes remember
the watermarks and the archive stores them, so a count below its watermark means that data was lost.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from roundhouse_eventstore.archive import Archive
from roundhouse_eventstore.backend import RedisBackend
from roundhouse_eventstore.keys import PARTITIONS
from roundhouse_kernel.errors import Unavailable
from roundhouse_kernel.messages import Refusal

RELOAD_SECONDS = 1.0
"""How often a running process reads the archive's watermarks."""
FIRST_WAIT_SECONDS = 2.0
WAIT_SECONDS = 0.5
"""How long to wait for the archive, whose outage must not stop play."""

Send = Callable[[tuple[Any, ...]], Awaitable[Any]]

logger = logging.getLogger(__name__)


class DataLost(Unavailable):
    """Redis lacks appends that were acknowledged."""


class Watermarks:
    """Call these methods inside `translate_redis_errors`."""

    def __init__(self, backend: RedisBackend, archive: Archive | None) -> None:
        self._backend = backend
        self._archive = archive
        self._keys = [backend.keys.append_count(partition) for partition in range(PARTITIONS)]
        self._get = backend.redis.register_script("return redis.call('GET', KEYS[1])")
        self._known = [0] * PARTITIONS
        self._stored = [0] * PARTITIONS
        self._loading: asyncio.Task[None] | None = None
        self._loaded_at = -RELOAD_SECONDS
        self._damaged: set[int] = set()

    def note(self, partition: int, count: int) -> None:
        self._known[partition] = max(self._known[partition], count)

    async def verify_master(self, send: Send, holds: Callable[[str], bool]) -> None:
        """Raises DataLost unless a master has all its appends. The client uses it only after this passes."""
        timeout = WAIT_SECONDS if self._loading else FIRST_WAIT_SECONDS
        await asyncio.wait([self._load()], timeout=timeout)
        await self._compare(send, [at for at, key in enumerate(self._keys) if self._known[at] and holds(key)])

    async def verify(self) -> dict[int, int]:
        """Returns each partition's count. Raises DataLost on a loss, even if no connection broke."""
        if time.monotonic() - self._loaded_at > RELOAD_SECONDS:
            self._load()
        redis = self._backend.redis
        try:
            return await self._compare(
                lambda command: redis.execute_shared(*command), list(range(PARTITIONS))
            )
        except DataLost:
            for partition in list(self._damaged):
                await redis.reverify(self._keys[partition])
            raise

    async def record(self) -> None:
        """Stores the counts in the archive, once they are as durable as an acknowledged append."""

        async def confirm(partition: int) -> None:
            count = await self._backend.durably(self._get, [self._keys[partition]], [])
            self.note(partition, int(count or 0))

        grown = [at for at, count in (await self.verify()).items() if count > self._known[at]]
        await asyncio.gather(*map(confirm, grown), return_exceptions=True)
        known = list(self._known)
        higher = {at: count for at, count in enumerate(known) if count > self._stored[at]}
        if higher and self._archive:
            await self._archive.raise_watermarks(higher)
            self._stored = known

    async def are_met(self) -> bool:
        """False after a loss, and for a Redis that has counted no append, as it may have been emptied."""
        await self._load()
        try:
            return any((await self.verify()).values())
        except DataLost:
            return False

    async def accept(self) -> None:
        """Accepts Redis as it is, by raising its counts above every watermark that any process may hold."""
        await self._load()
        # No partition takes an append every microsecond, so the time is above every count so far.
        count = max(time.time_ns() // 1000, *self._known)
        put = self._backend.redis.register_script("redis.call('SET', KEYS[1], ARGV[1])")
        await asyncio.gather(*(self._backend.durably(put, [key], [count]) for key in self._keys))

    def close(self) -> None:
        if self._loading:
            self._loading.cancel()

    async def _compare(self, send: Send, partitions: list[int]) -> dict[int, int]:
        known = list(self._known)  # Copied before the counts are read, as both may rise meanwhile.
        replies = await asyncio.gather(*(send(("GET", self._keys[at])) for at in partitions))
        counts = {at: int(reply or 0) for at, reply in zip(partitions, replies, strict=True)}
        damaged = {at for at, count in counts.items() if count < known[at]}
        if damaged and not self._damaged:
            logger.error(
                "Redis has lost acknowledged data. Restore a backup, or run `roundhouse accept-loss`."
            )
        self._damaged = self._damaged.difference(partitions) | damaged
        if damaged:
            raise DataLost(
                "storage_damaged",
                "The server's storage has lost data, and is closed until its operator has seen to that.",
            )
        return counts

    def _load(self) -> asyncio.Task[None]:
        if self._loading is None or self._loading.done():
            self._loading = asyncio.create_task(self._read_archive())
        return self._loading

    async def _read_archive(self) -> None:
        if self._archive:
            with suppress(Refusal):
                stored = await self._archive.watermarks()
                self._stored = [stored.get(partition, 0) for partition in range(PARTITIONS)]
                for partition, count in stored.items():
                    self.note(partition, count)
        self._loaded_at = time.monotonic()
