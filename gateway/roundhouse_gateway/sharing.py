"""One read for all who ask the same thing at about the same time."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

from cachetools import TTLCache

T = TypeVar("T")

KEPT_READS = 1000
KEPT_SECONDS = 2
"""Long enough for a listener that was still sending the version before."""


class SharedReads(Generic[T]):
    def __init__(self) -> None:
        self._reads: TTLCache[Hashable, asyncio.Task[T]] = TTLCache(KEPT_READS, KEPT_SECONDS)

    async def get(self, key: Hashable, read: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The key must hold all that the answer depends on. A caller who leaves cancels nobody's read."""
        task = self._reads.get(key)
        if task is None:
            task = self._reads[key] = asyncio.create_task(read())
            task.add_done_callback(lambda done: self._forget_failure(key, done))
        return await asyncio.shield(task)

    def _forget_failure(self, key: Hashable, task: asyncio.Task[T]) -> None:
        if task.cancelled() or task.exception():
            self._reads.pop(key, None)
