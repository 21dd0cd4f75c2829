"""Folded streams, kept so that a read costs only what is new."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

from roundhouse_events.log.keys import Stream
from roundhouse_events.log.store import Head, Store, Stored

T = TypeVar("T")


class StartOver(Exception):
    """Raised by a fold that cannot go on from the value so far, to be given the whole stream."""


class FoldCache(Generic[T]):
    """`fold` gets the value so far, or None at a stream's start, and returns a new one.

    As no value is ever changed, readers need no lock, and a failure half way spoils nothing.
    """

    def __init__(
        self, store: Store, fold: Callable[[Stream, T | None, Sequence[Stored]], T], size: int
    ) -> None:
        self._store = store
        self._fold = fold
        self._size = size
        self._kept: OrderedDict[Stream, tuple[Head, T]] = OrderedDict()

    def __len__(self) -> int:
        return len(self._kept)

    async def get(self, stream: Stream) -> T | None:
        """Caught up with the log; None if there is no such stream."""
        if kept := self._kept.get(stream):
            head, value = kept
            entries = await self._store.read(stream, after=head.version - 1)
            if entries and entries[0].head == head:
                with suppress(StartOver):
                    caught_up = self._fold(stream, value, entries[1:]) if entries[1:] else value
                    return self.put(stream, entries[-1].head, caught_up)
            self._kept.pop(stream, None)
        entries = await self._store.read(stream)
        return self.put(stream, entries[-1].head, self._fold(stream, None, entries)) if entries else None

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
