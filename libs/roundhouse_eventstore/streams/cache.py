"""A cache of folded streams, so that a read costs only the new entries."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import EventStore, Head, StreamEntry
from roundhouse_runtime.scheduling.time_slicing import KeyedLock, SlicedJob

T = TypeVar("T")

ENTRIES_PER_SLICE = 12
"""How many entries are folded before yielding to other tasks."""
FIRST_PAGE_SIZE = 64
PAGE_SIZE = 200


class FoldCache(Generic[T]):
    """An LRU cache. `fold` takes the value so far, or None at a stream's start, and returns a new value.

    Values are never mutated, so readers need no lock and a failure half way corrupts nothing. When the cache
    is far behind, one reader at a time catches up in time slices, and the next continues from there.
    """

    def __init__(
        self, store: EventStore, fold: Callable[[Stream, T | None, Sequence[StreamEntry]], T], size: int
    ) -> None:
        self._store = store
        self._fold = fold
        self._size = size
        self._cached: OrderedDict[Stream, tuple[Head, T]] = OrderedDict()
        self._catching_up = KeyedLock()

    async def get(self, stream: Stream) -> T | None:
        """The value at the stream's current end, or None if there is no such stream."""
        known, unread = await self._read_after(stream, self._cached.get(stream), FIRST_PAGE_SIZE)
        if len(unread) <= ENTRIES_PER_SLICE:
            known = self._advance(stream, known, unread)
            return self.put(stream, *known) if known else None
        async with self._catching_up(stream):
            job, page = SlicedJob(urgent=True), FIRST_PAGE_SIZE
            if (cached := self._cached.get(stream)) is not known:
                known, unread = await self._read_after(stream, cached, page)
            while True:
                for start in range(0, len(unread), ENTRIES_PER_SLICE):
                    await job.pause()
                    known = self._advance(stream, known, unread[start : start + ENTRIES_PER_SLICE])
                value = self.put(stream, *known) if known else None
                if len(unread) < page:
                    return value
                known, unread = await self._read_after(stream, known, page := PAGE_SIZE)

    def peek(self, stream: Stream) -> T | None:
        """The cached value, without a read. The stream may have grown, or lost entries in a failover."""
        cached = self._cached.get(stream)
        return cached[1] if cached else None

    def put(self, stream: Stream, head: Head, value: T) -> T:
        self._cached[stream] = head, value
        self._cached.move_to_end(stream)
        if len(self._cached) > self._size:
            self._cached.popitem(last=False)
        return value

    async def _read_after(
        self, stream: Stream, known: tuple[Head, T] | None, count: int
    ) -> tuple[tuple[Head, T] | None, list[StreamEntry]]:
        """The cached value, or None if a failover has replaced its entries, and the entries that follow."""
        if known:
            entries = await self._store.read(stream, after=known[0].version - 1, count=count + 1)
            if entries and entries[0].head == known[0]:
                return known, entries[1:]
            self._cached.pop(stream, None)
        return None, await self._store.read(stream, count=count)

    def _advance(
        self, stream: Stream, known: tuple[Head, T] | None, unread: Sequence[StreamEntry]
    ) -> tuple[Head, T] | None:
        return (unread[-1].head, self._fold(stream, known[1] if known else None, unread)) if unread else known
