"""Runs an inbox's handler on many streams concurrently, so that a slow stream delays only itself."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from roundhouse_eventstore.keys import Stream
from roundhouse_runtime.tasks import stop

MAX_ACTIVE_STREAMS = 256
"""While this many streams are being handled, no further batch starts."""


class StreamTasks:
    def __init__(self, handler: Callable[[Stream], Awaitable[None]]) -> None:
        self._handler = handler
        self._rerun: dict[Stream, bool] = {}
        self._batches: set[asyncio.Task[None]] = set()
        self._freed = asyncio.Event()

    async def start(self, batch: Callable[..., Coroutine[Any, Any, None]], *arguments: Any) -> None:
        """Starts a batch as a task, first waiting for capacity."""
        while len(self._rerun) >= MAX_ACTIVE_STREAMS:
            self._freed.clear()
            await self._freed.wait()
        task = asyncio.create_task(batch(*arguments))
        self._batches.add(task)
        task.add_done_callback(self._batches.discard)

    async def handle(self, stream: Stream) -> None:
        """A stream that is already being handled is handled once more afterwards, however often it comes."""
        active, self._rerun[stream] = stream in self._rerun, True
        if active:
            return
        try:
            while self._rerun[stream]:
                self._rerun[stream] = False
                await self._handler(stream)
        finally:
            del self._rerun[stream]
            self._freed.set()

    async def stop(self) -> None:
        await stop(*self._batches)
