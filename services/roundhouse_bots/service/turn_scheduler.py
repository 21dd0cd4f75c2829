"""Decides which bot turns are queued to be played at once, and which are deferred."""

from collections.abc import Awaitable, Callable

from roundhouse_bots.service.bot_seats import BotSeats, Throttle
from roundhouse_bots.service.deferred_turns import DeferredTurns
from roundhouse_bots.service.human_activity import HumanActivity, Humans, humans_at
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.parking import run_or_park
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.keys import BOTS


class TurnScheduler:
    def __init__(self, log: GameLog, seats: BotSeats, enqueue: Callable[[str], Awaitable[None]]) -> None:
        self._log = log
        self._seats = seats
        self._enqueue = enqueue
        self._activity = HumanActivity(log)
        self._deferred = DeferredTurns(log.store, self._activity, self._take_deferred)
        self._being_served: set[Humans] = set()
        """The sets of players for whom a queued turn is being played now."""

    async def notify(self, game: str) -> None:
        if game in self._seats.in_progress:
            return
        record = await self._log.record(game)
        if BOTS not in record.waits_for:
            await self._log.store.dismiss(game_stream(game), record.version, BOTS)
        elif self._should_defer(record):
            self._deferred.add(record)
            await self._deferred.snooze(record)
        else:
            self._deferred.drop(game)
            await self._enqueue(game)

    async def take(self, game: str) -> None:
        """Play a turn that has come from the queue."""
        record = await self._log.record(game)
        if game in self._seats.in_progress:
            return
        if self._should_defer(record):
            self._deferred.add(record)
            return
        self._activity.record_change(record)
        self._being_served.add(humans := humans_at(record))
        try:
            await self._seats.play(game)
        finally:
            self._being_served.remove(humans)
        # Wake-ups that arrived during the turn were ignored.
        if self._seats.have_turn(await self._log.record(game)):
            await self._enqueue(game)

    def _should_defer(self, record: GameRecord) -> bool:
        humans = humans_at(record)
        return not humans or humans in self._being_served or self._deferred.has_game_of(humans)

    async def _take_deferred(self, game: str, throttle: Throttle) -> bool:
        again = False

        async def turn(game: str) -> None:
            nonlocal again
            if await self._seats.play(game, throttle):
                record = await self._log.record(game)
                again = self._seats.have_turn(record) and self._deferred.contains(record)

        await run_or_park(self._log, BOTS, game, turn)
        return again
