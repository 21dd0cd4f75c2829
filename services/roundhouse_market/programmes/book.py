"""Each seat's programmes, in a stream of their own that the game's log never mentions."""

from typing import NamedTuple

from roundhouse_events.log.keys import PROGRAMMES, Stream, programme_stream
from roundhouse_events.log.receipts import Receipt
from roundhouse_events.log.store import EMPTY, Head, Store
from roundhouse_events.play.words import Words
from roundhouse_proto.rail.v1.programmes_pb2 import Programme, ProgrammeEntry


class Place(NamedTuple):
    game: str
    seat: int

    @property
    def stream(self) -> Stream:
        return programme_stream(self.game, self.seat)

    @classmethod
    def of(cls, stream: Stream) -> "Place":
        game, _, seat = stream.id.rpartition(".")
        return cls(game, int(seat))


class Page(NamedTuple):
    """A seat's latest programme."""

    place: Place
    head: Head
    player: str
    programme: Programme


class Book:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def read(self, place: Place) -> Page:
        last = await self._store.last(place.stream)
        if last is None:
            return Page(place, EMPTY, "", Programme(seat=place.seat))
        entry = ProgrammeEntry.FromString(last.body)
        return Page(place, last.head, entry.player, entry.programme)

    async def write(
        self, page: Page, player: str, programme: Programme, receipt: Receipt | None = None
    ) -> None:
        """Raises Behind unless the page is still the latest."""
        await self._store.append(
            page.place.stream,
            [ProgrammeEntry(player=player, programme=programme)],
            after=page.head,
            receipt=receipt,
            wake=[PROGRAMMES] if programme.running else [],
            relieve=[] if programme.running else [PROGRAMMES],
        )

    async def stop(self, page: Page, reason: Words) -> None:
        was = page.programme
        stopped = Programme(
            seat=was.seat, orders=was.orders, since=was.since, reason=reason.english(), phrase=reason.phrase()
        )
        await self.write(page, page.player, stopped)
