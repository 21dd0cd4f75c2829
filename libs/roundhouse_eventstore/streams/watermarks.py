"""Noticing that Redis has lost acknowledged appends, as when it comes back empty or from an older copy.

Redis counts each partition's appends. A watermark is a count that was acknowledged. Processes remember the
watermarks and the archive stores them, so a count below its watermark means a loss.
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

FRESH_SECONDS = 1.0
"""How often a running process reads the archive's watermarks."""
FIRST_WAIT_SECONDS = 2.0
WAIT_SECONDS = 0.5
"""For the archive, whose outage must not stop play."""

Send = Callable[[tuple[Any, ...]], Awaitable[Any]]

logger = logging.getLogger(__name__)


class DataLost(Unavailable):
    """Redis lacks appends that were acknowledged."""


class Watermarks:
    """Call it inside `reaching_redis`."""

    def __init__(self, backend: RedisBackend, archive: Archive | None) -> None:
        self._backend = backend
        self._archive = archive
        self._keys = [backend.keys.appends(partition) for partition in range(PARTITIONS)]
        self._get = backend.redis.register_script("return redis.call('GET', KEYS[1])")
        self._known = [0] * PARTITIONS
        self._stored = [0] * PARTITIONS
        self._loading: asyncio.Task[None] | None = None
        self._loaded_at = -FRESH_SECONDS
        self._short: set[int] = set()

    def note(self, partition: int, count: int) -> None:
        self._known[partition] = max(self._known[partition], count)

    async def verify_master(self, send: Send, holds: Callable[[str], bool]) -> None:
        """Raises DataLost unless a master has all its appends. It gets no command before this passes."""
        patience = WAIT_SECONDS if self._loading else FIRST_WAIT_SECONDS
        await asyncio.wait([self._load()], timeout=patience)
        await self._compare(send, [at for at, key in enumerate(self._keys) if self._known[at] and holds(key)])

    async def verify(self) -> dict[int, int]:
        """Each partition's count. Raises DataLost for a loss, even under a connection that never broke."""
        if time.monotonic() - self._loaded_at > FRESH_SECONDS:
            self._load()
        redis = self._backend.redis
        try:
            return await self._compare(lambda command: redis.quick(*command), list(range(PARTITIONS)))
        except DataLost:
            for partition in list(self._short):
                await redis.distrust(self._keys[partition])
            raise

    async def record(self) -> None:
        """Store the counts in the archive, once they are as safe as an acknowledged append."""

        async def confirm(partition: int) -> None:
            self.note(
                partition, int(await self._backend.durably(self._get, [self._keys[partition]], []) or 0)
            )

        grown = [at for at, count in (await self.verify()).items() if count > self._known[at]]
        await asyncio.gather(*map(confirm, grown), return_exceptions=True)
        known = list(self._known)
        higher = {at: count for at, count in enumerate(known) if count > self._stored[at]}
        if higher and self._archive:
            await self._archive.raise_watermarks(higher)
            self._stored = known

    async def are_met(self) -> bool:
        """False after a loss, and for a Redis that has counted nothing, which may be one."""
        await self._load()
        try:
            return any((await self.verify()).values())
        except DataLost:
            return False

    async def accept(self) -> None:
        """Declare Redis whole as it is, by raising its counts above every watermark anywhere."""
        await self._load()
        # No partition takes an append every microsecond, so the time is above every count so far.
        count = max(time.time_ns() // 1000, *self._known)
        put = self._backend.redis.register_script("redis.call('SET', KEYS[1], ARGV[1])")
        await asyncio.gather(*(self._backend.durably(put, [key], [count]) for key in self._keys))

    def close(self) -> None:
        if self._loading:
            self._loading.cancel()

    async def _compare(self, send: Send, partitions: list[int]) -> dict[int, int]:
        known = list(self._known)  # Before the counts are read, as both may rise meanwhile.
        replies = await asyncio.gather(*(send(("GET", self._keys[at])) for at in partitions))
        counts = {at: int(reply or 0) for at, reply in zip(partitions, replies, strict=True)}
        short = {at for at, count in counts.items() if count < known[at]}
        if short and not self._short:
            logger.error(
                "Redis has lost acknowledged data. Restore a backup, or run `roundhouse accept-loss`."
            )
        self._short = self._short.difference(partitions) | short
        if short:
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
