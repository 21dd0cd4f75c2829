"""Lets all listeners to one stream share each read."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar

from cachetools import TTLCache

from roundhouse_kernel.errors import Unavailable

T = TypeVar("T")

CACHE_SIZE = 1000
CACHE_SECONDS = 2
"""Long enough for a listener that is still being sent the previous version."""
RETRY_SECONDS = 0.5


class _Read:
    def __init__(self, work: Awaitable[Any]) -> None:
        self.task = asyncio.ensure_future(work)
        self.done = asyncio.Event()
        self.waiting = 0


class SharedReads:
    """Coalesces concurrent reads by key. A read runs until it ends or its last caller leaves."""

    def __init__(self) -> None:
        self._reads: dict[Hashable, _Read] = {}
        self._recent: TTLCache[Hashable, Any] = TTLCache(CACHE_SIZE, CACHE_SECONDS)

    async def get(self, key: Hashable, read: Callable[[], Awaitable[T]]) -> T:
        """The key must include everything that the result depends on. Retries during an outage."""
        shared = self._reads.get(key)
        if shared is None:
            recent: T | None = self._recent.get(key)
            if recent is not None:
                await asyncio.sleep(0)  # A listener that is catching up must yield to the others.
                return recent
            shared = self._reads[key] = _Read(retry_while_unavailable(read))
            shared.task.add_done_callback(lambda _: self._finish(key, shared))
        shared.waiting += 1
        try:
            await shared.done.wait()
        finally:
            shared.waiting -= 1
            if not shared.waiting and shared.task.cancel():
                del self._reads[key]
        found: T = shared.task.result()
        return found

    def _finish(self, key: Hashable, shared: _Read) -> None:
        if self._reads.get(key) is shared:
            del self._reads[key]
        if not shared.task.cancelled() and not shared.task.exception():
            self._recent[key] = shared.task.result()
        shared.done.set()


async def retry_while_unavailable(read: Callable[[], Awaitable[T]]) -> T:
    while True:
        try:
            return await read()
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
