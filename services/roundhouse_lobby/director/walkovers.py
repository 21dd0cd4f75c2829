"""Ending a tournament's table once the last player left at it has come."""

from roundhouse_events.log.games import GameLog, game_stream
from roundhouse_events.log.inbox import Inbox
from roundhouse_events.log.parking import attempt
from roundhouse_events.log.record import WALKOVERS
from roundhouse_lobby.director.referee import Referee
from roundhouse_proto.log.v1.log_pb2 import Entry


class Walkovers:
    def __init__(self, log: GameLog, referee: Referee) -> None:
        self._log = log
        self._referee = referee

    async def run(self) -> None:
        """Until cancelled."""
        log = self._log
        await Inbox(
            log.store, WALKOVERS, lambda game: attempt(log, WALKOVERS, game.id, self._end)
        ).run_alarms()

    async def _end(self, game: str) -> None:
        record = await self._log.record(game)
        if record.alarm and record.alarm.service == WALKOVERS:
            await self._log.append(
                record, [Entry(platform_events=[await self._referee.adjudication(record)])]
            )
        else:
            await self._log.store.dismiss(game_stream(game), record.version, WALKOVERS)
