"""Wake-ups side by side, so that a slow one holds up only its own stream."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from roundhouse_eventstore.keys import Stream
from roundhouse_runtime.tasks import stop

BUSIEST = 256
"""With this many streams in hand, no further batch is started."""


class Wakeups:
    def __init__(self, wake: Callable[[Stream], Awaitable[None]]) -> None:
        self._wake = wake
        self._again: dict[Stream, bool] = {}
        self._batches: set[asyncio.Task[None]] = set()
        self._freed = asyncio.Event()

    async def start(self, batch: Callable[..., Coroutine[Any, Any, None]], *arguments: Any) -> None:
        """Returns once it is under way."""
        while len(self._again) >= BUSIEST:
            self._freed.clear()
            await self._freed.wait()
        task = asyncio.create_task(batch(*arguments))
        self._batches.add(task)
        task.add_done_callback(self._batches.discard)

    async def wake(self, stream: Stream) -> None:
        """A stream that is in hand is woken once more afterwards, however often it is named meanwhile."""
        in_hand, self._again[stream] = stream in self._again, True
        if in_hand:
            return
        try:
            while self._again[stream]:
                self._again[stream] = False
                await self._wake(stream)
        finally:
            del self._again[stream]
            self._freed.set()

    async def stop(self) -> None:
        await stop(*self._batches)
