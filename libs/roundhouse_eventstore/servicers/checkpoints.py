"""Folds a game to any of its versions, starting from the nearest cached earlier version."""

from collections.abc import Callable
from typing import Generic, TypeVar

from cachetools import LRUCache

from roundhouse_eventstore.games.history import backwards
from roundhouse_eventstore.streams.store import EventStore, Head
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_runtime.scheduling.time_slicing import SlicedJob

T = TypeVar("T")

SPACING = 100
"""The most entries between two checkpoints."""
CACHE_SIZE = 1024


class Checkpoints(Generic[T]):
    """A head's random id identifies all the entries up to it, so a checkpoint is never stale.

    `after` may mutate the value that it is given. Values that are cached or returned are shared.
    """

    def __init__(
        self,
        store: EventStore,
        empty: Callable[[str], T],
        copy: Callable[[T], T],
        after: Callable[[T, Entry, Head], T],
        *,
        with_undone: bool = False,
    ) -> None:
        self._store = store
        self._empty = empty
        self._copy = copy
        self._after = after
        self._with_undone = with_undone
        self._cache: LRUCache[tuple[str, Head], T] = LRUCache(CACHE_SIZE)

    def keep(self, game: str, head: Head, value: T) -> None:
        self._cache[game, head] = value

    async def at(self, game: str, version: int, job: SlicedJob) -> T:
        """The value at a version. A cancelled call leaves its checkpoints for the next call."""
        unfolded, known = [], None
        async for head, entry in backwards(self._store, game, version, job, with_undone=self._with_undone):
            if (known := self._cache.get((game, head))) is not None:
                break
            unfolded.append((entry, head))
        if known is not None and not unfolded:
            return known
        value, count = self._empty(game) if known is None else self._copy(known), 0
        while unfolded:
            await job.pause()
            entry, head = unfolded.pop()
            value, count = self._after(value, entry, head), count + 1
            if count % SPACING == 0 or not unfolded:
                self.keep(game, head, self._copy(value))
        return value
