"""Runs long work in short slices, so that a process's live calls do not wait for it.

A thread alone is no help: while it computes, the event loop waits for the GIL after every system call. So a
process's long jobs take turns, a slice at a time, with a pause for the loop between slices. A cancelled job
stops at the end of its slice.
"""

import asyncio
import heapq
import time
from collections.abc import AsyncIterator, Callable, Hashable, Iterable
from concurrent.futures import CancelledError
from itertools import count
from typing import TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from roundhouse_kernel.yield_points import CHECKPOINT
from roundhouse_runtime.telemetry.threads import ContextThreadPool

T = TypeVar("T")

SLICE_SECONDS = 0.001
MAX_SLICE_SECONDS = 0.02
PAUSE_SECONDS = 0.001
MAX_PAUSES = 8
"""A process that is busy with live calls still gives background work a slice after this many pauses."""
BUSY_SHARE = 0.3
"""The process counts as busy if it computed for this much of a pause."""
URGENT_SECONDS = 0.1
"""An urgent job becomes background work once it has run for this long."""


class _Scheduler:
    """Grants one event loop's slices: to urgent jobs oldest first, and to the others in rotation."""

    def __init__(self) -> None:
        self._waiting: list[tuple[bool, int, asyncio.Future[float]]] = []
        self._granting: asyncio.Task[None] | None = None

    async def next_slice(self, urgent: bool, order: int) -> float:
        """Waits for a slice, and returns its length in seconds."""
        granted: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (not urgent, order, granted))
        if self._granting is None:
            self._granting = asyncio.create_task(self._grant())
        return await granted

    async def _grant(self) -> None:
        try:
            while self._waiting:
                start = time.perf_counter()
                for _ in range(MAX_PAUSES):
                    if not await _busy_during_pause() or not self._waiting[0][0]:
                        break
                self._grant_next(time.perf_counter() - start)
                await asyncio.sleep(0)  # The slice runs here, and is no part of the next pause.
        finally:
            self._granting = None

    def _grant_next(self, paused: float) -> None:
        """An overloaded loop makes long pauses. Slices grow with them, so that no job starves."""
        while self._waiting:
            background, _, granted = heapq.heappop(self._waiting)
            if not granted.done():
                share = paused / 12 if background else paused * 2
                granted.set_result(min(max(SLICE_SECONDS, share), MAX_SLICE_SECONDS))
                return


async def _busy_during_pause() -> bool:
    start, used = time.perf_counter(), time.process_time()
    await asyncio.sleep(PAUSE_SECONDS)
    return time.process_time() - used > BUSY_SHARE * (time.perf_counter() - start)


_schedulers: WeakKeyDictionary[asyncio.AbstractEventLoop, _Scheduler] = WeakKeyDictionary()
_sequence = count()
_threads = ContextThreadPool(16, "sliced")


class SlicedJob:
    """One piece of long work. Its first slice starts at once, so short work never waits."""

    def __init__(self, *, urgent: bool = False) -> None:
        """`urgent` is for work that holds up a move or the view of a live game."""
        self._urgent_seconds = URGENT_SECONDS if urgent else 0.0
        self._order = next(_sequence)
        self._ends = time.perf_counter() + SLICE_SECONDS * (2 if urgent else 1)

    async def pause(self) -> None:
        """Call this between steps of well under a millisecond. It waits only if the slice is used up."""
        if time.perf_counter() >= self._ends:
            await self.wait_turn()

    async def wait_turn(self) -> None:
        """Gives up the rest of the slice. Call it first where many short jobs could follow one another."""
        length = await self._next_slice()
        self._ends = time.perf_counter() + length

    async def each(self, items: Iterable[T]) -> AsyncIterator[T]:
        for item in items:
            await self.pause()
            yield item

    async def in_thread(self, work: Callable[[], T]) -> T:
        """For code that cannot await. The thread yields wherever it iterates with `checkpointed`."""
        loop, abandoned, ends = asyncio.get_running_loop(), False, 0.0

        def checkpoint() -> None:
            nonlocal ends
            # Measured in the thread's CPU time, since it may also wait for other services.
            if time.thread_time() >= ends:
                length = asyncio.run_coroutine_threadsafe(self._next_slice(), loop).result()
                ends = time.thread_time() + length
            if abandoned:
                raise CancelledError

        def sliced() -> T:
            CHECKPOINT.set(checkpoint)
            checkpoint()
            return work()

        try:
            return await loop.run_in_executor(_threads, sliced)
        finally:
            abandoned = True

    async def _next_slice(self) -> float:
        loop = asyncio.get_running_loop()
        scheduler = _schedulers.get(loop) or _schedulers.setdefault(loop, _Scheduler())
        urgent = self._urgent_seconds > 0
        length = await scheduler.next_slice(urgent, self._order if urgent else next(_sequence))
        self._urgent_seconds -= length
        return length


class KeyedLock:
    """One holder for each key, in order of arrival.

    With a cache behind it this is single flight: the first caller does the work, and the rest find it done.
    """

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
