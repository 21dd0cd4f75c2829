"""The tournament repository. Each tournament has one event stream."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.keys import Stream, tournament_stream
from roundhouse_eventstore.streams.cache import FoldCache
from roundhouse_eventstore.streams.receipts import Receipt, new_id
from roundhouse_eventstore.streams.store import EMPTY_HEAD, EventStore, Head, StreamEntry, VersionConflict
from roundhouse_kernel.errors import NotFound
from roundhouse_proto.tournaments.v1.events_pb2 import Created, Event, Listed
from roundhouse_runtime.scheduling.time_slicing import SlicedJob
from roundhouse_tournaments.rules.fold import evolve
from roundhouse_tournaments.rules.state import Tournament
from roundhouse_tournaments.service.offload_pool import OffloadPool, ResultCache

T = TypeVar("T")

TOURNAMENT_CACHE_SIZE = 256
LIST = Stream("tournament_list", "all")


@dataclass
class _Folded:
    state: Tournament
    head: Head = EMPTY_HEAD
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    results: ResultCache = field(default_factory=dict)

    def organiser(self) -> str:
        return self.state.created.organiser


class TournamentLog:
    """A state is mutated in place, so only one callback at a time may use it.

    The callback runs in a thread. Work that it has `offloaded` runs in another process with the lock
    released, and the callback is then called again. So it must have no side effects.
    """

    def __init__(self, store: EventStore) -> None:
        self.store = store
        self._folded: LRUCache[str, _Folded] = LRUCache(TOURNAMENT_CACHE_SIZE)
        self._list = FoldCache(store, _fold_list, 1)
        self.pool = OffloadPool()

    async def create(self, created: Created, receipt: Receipt | None, then: Sequence[Event] = ()) -> str:
        """The events in `then` are stored atomically with the first."""
        tournament = new_id(receipt)
        # List the tournament first: readers of the list skip one that a crash left without a stream.
        while True:
            with suppress(VersionConflict):
                head, _ = await self._list.get(LIST) or (EMPTY_HEAD, ())
                await self.store.append(LIST, [Listed(tournament=tournament)], after=head, receipt=receipt)
                break
        events = [Event(created=created), *then]
        for event in events:
            event.time = time.time()
        await self.store.append(tournament_stream(tournament), events, receipt=receipt, notify=[TOURNAMENTS])
        return tournament

    async def newest_first(self) -> Sequence[str]:
        _, tournaments = await self._list.get(LIST) or (EMPTY_HEAD, ())
        return tournaments[::-1]

    async def read(self, tournament: str, query: Callable[[Tournament], T]) -> T:
        """Return the callback's result for the current state. Raises NotFound."""
        folded = self._cached(tournament)

        async def attempt() -> T:
            async with folded.lock:
                await self._catch_up(folded)
                return await asyncio.to_thread(query, folded.state)

        return await self.pool.run(attempt, folded.organiser, folded.results, exact=False)

    async def change(
        self, tournament: str, decide: Callable[[Tournament], list[Event]], receipt: Receipt | None = None
    ) -> int | None:
        """Append the events that `decide` returns. Return the new version, or None if there are none."""
        folded = self._cached(tournament)
        attempt = partial(self._change, folded, decide, receipt)
        return await self.pool.run(attempt, folded.organiser, folded.results, exact=True)

    async def _change(
        self, folded: _Folded, decide: Callable[[Tournament], list[Event]], receipt: Receipt | None
    ) -> int | None:
        stream = tournament_stream(folded.state.id)
        async with folded.lock:
            while True:
                await self._catch_up(folded)
                if version := await self.store.version_of_receipt(stream, receipt):
                    return version
                if not (events := await asyncio.to_thread(decide, folded.state)):
                    return None
                for event in events:
                    event.time = time.time()
                with suppress(VersionConflict):
                    appended = await self.store.append(
                        stream, events, after=folded.head, receipt=receipt, notify=[TOURNAMENTS]
                    )
                    return appended.version

    async def close(self) -> None:
        await self.pool.close()

    def _cached(self, tournament: str) -> _Folded:
        return self._folded.setdefault(tournament, _Folded(Tournament(tournament)))

    async def _catch_up(self, folded: _Folded) -> None:
        tournament = folded.state.id
        stream = tournament_stream(tournament)
        known = (
            await self.store.read(stream, after=folded.head.version - 1) if folded.head != EMPTY_HEAD else []
        )
        if known and known[0].head == folded.head:
            entries = known[1:]
        else:
            entries = await self.store.read(stream)
            folded.state, folded.head = Tournament(tournament), EMPTY_HEAD
        if not known and not entries:
            self._folded.pop(tournament, None)
            raise NotFound("unknown_tournament", "There is no such tournament.")
        async for head, body in SlicedJob(urgent=True).each(entries):
            # If `evolve` fails, the next reader refolds from the start. After a cancellation it resumes.
            folded.head = EMPTY_HEAD
            evolve(folded.state, Event.FromString(body))
            folded.head = head


def _fold_list(
    stream: Stream, known: tuple[Head, tuple[str, ...]] | None, entries: Sequence[StreamEntry]
) -> tuple[Head, tuple[str, ...]]:
    earlier = known[1] if known else ()
    return entries[-1].head, (*earlier, *(Listed.FromString(body).tournament for _, body in entries))
