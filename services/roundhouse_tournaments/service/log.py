"""Tournaments as streams."""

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
from roundhouse_eventstore.streams.store import EMPTY, Behind, Head, Store, Stored
from roundhouse_kernel.errors import NotFound
from roundhouse_proto.tournaments.v1.events_pb2 import Created, Event, Listed
from roundhouse_runtime.scheduling.time_slicing import SlicedJob
from roundhouse_tournaments.rules.fold import evolve
from roundhouse_tournaments.rules.state import Tournament
from roundhouse_tournaments.service.offload_pool import Computing, Results

T = TypeVar("T")

KEPT_TOURNAMENTS = 256
LIST = Stream("tournament_list", "all")


@dataclass
class _Folded:
    state: Tournament
    head: Head = EMPTY
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    results: Results = field(default_factory=Results)

    def organiser(self) -> str:
        return self.state.created.organiser


class TournamentLog:
    """A state changes in place, so it is lent to one function at a time.

    That function runs in a thread. What it has `offloaded` runs in another process, with the lock released,
    and the function is then called again. So it must have no effect but its result.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._folded: LRUCache[str, _Folded] = LRUCache(KEPT_TOURNAMENTS)
        self._list = FoldCache(store, _fold_list, 1)
        self._computing = Computing()

    async def create(self, created: Created, receipt: Receipt | None) -> str:
        tournament = new_id(receipt)
        # Listed first: the list passes over a tournament that a crash kept from being stored.
        while True:
            with suppress(Behind):
                head, _ = await self._list.get(LIST) or (EMPTY, ())
                await self.store.append(LIST, [Listed(tournament=tournament)], after=head, receipt=receipt)
                break
        event = Event(time=time.time(), created=created)
        await self.store.append(tournament_stream(tournament), [event], receipt=receipt, wake=[TOURNAMENTS])
        return tournament

    async def newest_first(self) -> Sequence[str]:
        _, tournaments = await self._list.get(LIST) or (EMPTY, ())
        return tournaments[::-1]

    async def read(self, tournament: str, look: Callable[[Tournament], T]) -> T:
        """Raises NotFound."""
        folded = self._kept(tournament)

        async def attempt() -> T:
            async with folded.lock:
                await self._catch_up(folded)
                return await asyncio.to_thread(look, folded.state)

        return await self._computing.run(attempt, folded.organiser, folded.results, exact=False)

    async def change(
        self, tournament: str, decide: Callable[[Tournament], list[Event]], receipt: Receipt | None = None
    ) -> int | None:
        """Store what is decided and wake the service. Gives the version made, or None for no events."""
        folded = self._kept(tournament)
        attempt = partial(self._change, folded, decide, receipt)
        return await self._computing.run(attempt, folded.organiser, folded.results, exact=True)

    async def _change(
        self, folded: _Folded, decide: Callable[[Tournament], list[Event]], receipt: Receipt | None
    ) -> int | None:
        stream = tournament_stream(folded.state.id)
        async with folded.lock:
            while True:
                await self._catch_up(folded)
                if version := await self.store.recall(stream, receipt):
                    return version
                if not (events := await asyncio.to_thread(decide, folded.state)):
                    return None
                for event in events:
                    event.time = time.time()
                with suppress(Behind):
                    appended = await self.store.append(
                        stream, events, after=folded.head, receipt=receipt, wake=[TOURNAMENTS]
                    )
                    return appended.version

    async def close(self) -> None:
        await self._computing.close()

    def _kept(self, tournament: str) -> _Folded:
        return self._folded.setdefault(tournament, _Folded(Tournament(tournament)))

    async def _catch_up(self, folded: _Folded) -> None:
        tournament = folded.state.id
        stream = tournament_stream(tournament)
        known = await self.store.read(stream, after=folded.head.version - 1) if folded.head != EMPTY else []
        if known and known[0].head == folded.head:
            entries = known[1:]
        else:
            entries = await self.store.read(stream)
            folded.state, folded.head = Tournament(tournament), EMPTY
        if not known and not entries:
            self._folded.pop(tournament, None)
            raise NotFound("unknown_tournament", "There is no such tournament.")
        async for head, body in SlicedJob(urgent=True).each(entries):
            # After a failure the next reader starts again. After a cancellation it goes on from here.
            folded.head = EMPTY
            evolve(folded.state, Event.FromString(body))
            folded.head = head


def _fold_list(
    stream: Stream, known: tuple[Head, tuple[str, ...]] | None, entries: Sequence[Stored]
) -> tuple[Head, tuple[str, ...]]:
    earlier = known[1] if known else ()
    return entries[-1].head, (*earlier, *(Listed.FromString(body).tournament for _, body in entries))
