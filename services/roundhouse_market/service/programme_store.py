"""Stores each seat's programmes in a separate stream, so that the game's log does not reveal them."""

from typing import NamedTuple

from roundhouse_eventstore.keys import PROGRAMMES, Stream, programme_stream
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_eventstore.streams.store import EMPTY_HEAD, EventStore, Head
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

    game_seat: GameSeat
    head: Head
    player: str
    programme: Programme


class ProgrammeStore:
    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def read(self, game_seat: GameSeat) -> StoredProgramme:
        last = await self._store.last(game_seat.stream)
        if last is None:
            return StoredProgramme(game_seat, EMPTY_HEAD, "", Programme(seat=game_seat.seat))
        entry = ProgrammeEntry.FromString(last.body)
        return StoredProgramme(game_seat, last.head, entry.player, entry.programme)

    async def write(
        self, stored: StoredProgramme, player: str, programme: Programme, receipt: Receipt | None = None
    ) -> None:
        """Append a programme. Raises VersionConflict if another was stored since `stored` was read."""
        await self._store.append(
            stored.game_seat.stream,
            [ProgrammeEntry(player=player, programme=programme)],
            after=stored.head,
            receipt=receipt,
            notify=[PROGRAMMES] if programme.running else [],
            clear_due=[] if programme.running else [PROGRAMMES],
        )

    async def stop(self, stored: StoredProgramme, reason: Words) -> None:
        old = stored.programme
        stopped = Programme(
            seat=old.seat, orders=old.orders, since=old.since, reason=reason.english(), phrase=reason.phrase()
        )
        await self.write(stored, stored.player, stopped)
