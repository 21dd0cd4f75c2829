"""Stores each seat's programmes in a separate stream, so that the game's log does not reveal them."""

from typing import NamedTuple

from roundhouse_eventstore.keys import PROGRAMMES, Stream, programme_stream
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_eventstore.streams.store import EMPTY, Head, Store
from roundhouse_kernel.messages import Words
from roundhouse_proto.rail.v1.programmes_pb2 import Programme, ProgrammeEntry


class GameSeat(NamedTuple):
    game: str
    seat: int

    @property
    def stream(self) -> Stream:
        return programme_stream(self.game, self.seat)

    @classmethod
    def of(cls, stream: Stream) -> "GameSeat":
        game, _, seat = stream.id.rpartition(".")
        return cls(game, int(seat))


class StoredProgramme(NamedTuple):
    """A seat's latest programme."""

    place: GameSeat
    head: Head
    player: str
    programme: Programme


class ProgrammeStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def read(self, place: GameSeat) -> StoredProgramme:
        last = await self._store.last(place.stream)
        if last is None:
            return StoredProgramme(place, EMPTY, "", Programme(seat=place.seat))
        entry = ProgrammeEntry.FromString(last.body)
        return StoredProgramme(place, last.head, entry.player, entry.programme)

    async def write(
        self, page: StoredProgramme, player: str, programme: Programme, receipt: Receipt | None = None
    ) -> None:
        """Append a programme. Raises Behind if another has been stored since `stored` was read."""
        await self._store.append(
            page.place.stream,
            [ProgrammeEntry(player=player, programme=programme)],
            after=page.head,
            receipt=receipt,
            wake=[PROGRAMMES] if programme.running else [],
            relieve=[] if programme.running else [PROGRAMMES],
        )

    async def stop(self, page: StoredProgramme, reason: Words) -> None:
        was = page.programme
        stopped = Programme(
            seat=was.seat, orders=was.orders, since=was.since, reason=reason.english(), phrase=reason.phrase()
        )
        await self.write(page, page.player, stopped)
