"""Whose search runs next, and for how long."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from roundhouse_operations.service.finder import ANALYSIS, BRIEF_ANALYSIS, LIVE, Search
from roundhouse_runtime.rpc import caller_of
from roundhouse_runtime.scheduling.shares import SLOTS, ClientShares
from roundhouse_runtime.telemetry.threads import Threads

T = TypeVar("T")

LONG_WAIT = 4.0
"""In seconds. A search that has queued for this long is kept brief, so that a burst of hard ones clears."""


class SearchRunner:
    """Calls a function that blocks on the finder, in a thread."""

    def __init__(self, threads: Threads, search: Search) -> None:
        self._threads = threads
        self._search = search

    async def __call__(self, work: Callable[[Search], T]) -> T:
        given_up = threading.Event()
        running = self._threads.submit(work, self._search._replace(given_up=given_up.is_set))
        try:
            return await asyncio.wrap_future(running)
        except asyncio.CancelledError:
            given_up.set()
            # The turn lasts until the thread is free, or a client could fill them all by hanging up.
            await asyncio.gather(asyncio.wrap_future(running), return_exceptions=True)
            raise


class Searches:
    """Live games and analysis each have their own, so neither queues behind the other."""

    def __init__(self, *, live: bool) -> None:
        self._live = live
        self._shares = ClientShares()
        self._threads = Threads(SLOTS, thread_name_prefix="live-routes" if live else "analysis")

    @asynccontextmanager
    async def turn(self, context: Any, kind: str) -> AsyncIterator[SearchRunner]:
        async with self._shares.turn(caller_of(context), kind) as waited:
            analysis = ANALYSIS if waited < LONG_WAIT else BRIEF_ANALYSIS
            yield SearchRunner(self._threads, LIVE if self._live else analysis)
