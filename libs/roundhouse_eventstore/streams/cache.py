"""Folded streams, kept so that a read costs only what is new."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import Head, Store, Stored
from roundhouse_runtime.scheduling.time_slicing import KeyedLock, SlicedJob

T = TypeVar("T")

STEP = 12
"""This many entries are folded without a pause."""
FIRST_PAGE = 64
PAGE = 200


class FoldCache(Generic[T]):
    """`fold` gets the value so far, or None at a stream's start, and returns a new one.

    As no value is ever changed, readers need no lock, and a failure half way spoils nothing. A long way
    behind, one reader at a time catches up in paced steps, and the next goes on from where it got to.
    """

    def __init__(
        self, store: Store, fold: Callable[[Stream, T | None, Sequence[Stored]], T], size: int
    ) -> None:
        self._store = store
        self._fold = fold
        self._size = size
        self._kept: OrderedDict[Stream, tuple[Head, T]] = OrderedDict()
        self._catching_up = KeyedLock()

    def __len__(self) -> int:
        return len(self._kept)

    async def get(self, stream: Stream) -> T | None:
        """Caught up with the log; None if there is no such stream."""
        known, news = await self._news(stream, self._kept.get(stream), FIRST_PAGE)
        if len(news) <= STEP:
            known = self._step(stream, known, news)
            return self.put(stream, *known) if known else None
        async with self._catching_up(stream):
            job, page = SlicedJob(urgent=True), FIRST_PAGE
            if (kept := self._kept.get(stream)) is not known:
                known, news = await self._news(stream, kept, page)
            while True:
                for start in range(0, len(news), STEP):
                    await job.pause()
                    known = self._step(stream, known, news[start : start + STEP])
                value = self.put(stream, *known) if known else None
                if len(news) < page:
                    return value
                known, news = await self._news(stream, known, page := PAGE)

    def peek(self, stream: Stream) -> T | None:
        """As it was last seen, for no read. The log may have moved on, or lost it in a failover."""
        kept = self._kept.get(stream)
        return kept[1] if kept else None

    def put(self, stream: Stream, head: Head, value: T) -> T:
        self._kept[stream] = head, value
        self._kept.move_to_end(stream)
        if len(self._kept) > self._size:
            self._kept.popitem(last=False)
        return value

    async def _news(
        self, stream: Stream, known: tuple[Head, T] | None, most: int
    ) -> tuple[tuple[Head, T] | None, list[Stored]]:
        """What is known, unless the log no longer bears it out, and the entries that follow it."""
        if known:
            entries = await self._store.read(stream, after=known[0].version - 1, count=most + 1)
            if entries and entries[0].head == known[0]:
                return known, entries[1:]
            self._kept.pop(stream, None)
        return None, await self._store.read(stream, count=most)

    def _step(
        self, stream: Stream, known: tuple[Head, T] | None, news: Sequence[Stored]
    ) -> tuple[Head, T] | None:
        return (news[-1].head, self._fold(stream, known[1] if known else None, news)) if news else known
