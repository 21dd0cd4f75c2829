"""Decides whose search runs next, and for how long."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, TypeVar

from roundhouse_routing.service.finder import ANALYSIS, BRIEF_ANALYSIS, LIVE
from roundhouse_runtime.celery.cached_calls import CallOptions
from roundhouse_runtime.rpc import caller_of
from roundhouse_runtime.scheduling.client_limits import SLOTS, ClientLimiter
from roundhouse_runtime.telemetry.threads import ContextThreadPool

T = TypeVar("T")

LONG_WAIT_SECONDS = 4.0
"""A search that has queued for this long is kept brief, so that a burst of hard ones clears."""


class SearchSlot(NamedTuple):
    threads: ContextThreadPool
    options: CallOptions

    async def run(self, search: Callable[[CallOptions], T]) -> T:
        cancelled = threading.Event()
        running = self.threads.submit(search, self.options._replace(is_cancelled=cancelled.is_set))
        try:
            return await asyncio.wrap_future(running)
        except asyncio.CancelledError:
            cancelled.set()
            # The slot is held until the thread is free, or a client could fill every thread by hanging up.
            await asyncio.gather(asyncio.wrap_future(running), return_exceptions=True)
            raise


class SearchPool:
    """Threads shared fairly among clients. Live games have their own pool, and never wait for analysis."""

    def __init__(self, *, live: bool) -> None:
        self._live = live
        self._limiter = ClientLimiter()
        self._threads = ContextThreadPool(SLOTS, thread_name_prefix="live-routes" if live else "analysis")

    @asynccontextmanager
    async def slot(self, context: Any, kind: str) -> AsyncIterator[SearchSlot]:
        async with self._limiter.turn(caller_of(context), kind) as waited:
            analysis = ANALYSIS if waited < LONG_WAIT_SECONDS else BRIEF_ANALYSIS
            yield SearchSlot(self._threads, LIVE if self._live else analysis)
