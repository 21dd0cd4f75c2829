"""Which bots' turns go to the queue, to be taken at once, and which are deferred."""

from collections.abc import Awaitable, Callable

from roundhouse_bots.activity import Activity, People, people_at
from roundhouse_bots.deferred import Deferred
from roundhouse_bots.seats import BotSeats, Pace
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.parking import attempt
from roundhouse_eventstore.games.record import BOTS, Record


class Turns:
    def __init__(self, log: GameLog, seats: BotSeats, enqueue: Callable[[str], Awaitable[None]]) -> None:
        self._log = log
        self._seats = seats
        self._enqueue = enqueue
        self._activity = Activity(log)
        self._deferred = Deferred(log.store, self._activity, self._take_deferred)
        self._served: set[People] = set()
        """Those for whom a turn from the queue is being taken now."""

    async def wake(self, game: str) -> None:
        if game in self._seats.in_hand:
            return
        record = await self._log.record(game)
        if BOTS not in record.waits_for:
            await self._log.store.dismiss(game_stream(game), record.version, BOTS)
        elif self._can_wait(record):
            self._deferred.add(record)
            await self._deferred.snooze(record)
        else:
            self._deferred.drop(game)
            await self._enqueue(game)

    async def take(self, game: str) -> None:
        """A turn that has come from the queue."""
        record = await self._log.record(game)
        if game in self._seats.in_hand:
            return
        if self._can_wait(record):
            self._deferred.add(record)
            return
        self._activity.note(record)
        self._served.add(people := people_at(record))
        try:
            await self._seats.play(game)
        finally:
            self._served.remove(people)
        # Wake-ups were passed over meanwhile.
        if self._seats.have_turn(await self._log.record(game)):
            await self._enqueue(game)

    def _can_wait(self, record: Record) -> bool:
        people = people_at(record)
        return not people or people in self._served or self._deferred.holds_any_of(people)

    async def _take_deferred(self, game: str, pace: Pace) -> bool:
        again = False

        async def turn(game: str) -> None:
            nonlocal again
            if await self._seats.play(game, pace):
                record = await self._log.record(game)
                again = self._seats.have_turn(record) and self._deferred.holds(record)

        await attempt(self._log, BOTS, game, turn)
        return again
