"""Ends a tournament table as a walkover once its last remaining player has shown up."""

from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.parking import attempt
from roundhouse_eventstore.games.record import WALKOVERS
from roundhouse_eventstore.streams.inbox import Inbox
from roundhouse_lobby.service.director.game_actions import GameActions
from roundhouse_proto.log.v1.log_pb2 import Entry


class Walkovers:
    def __init__(self, log: GameLog, referee: GameActions) -> None:
        self._log = log
        self._referee = referee

    async def run(self) -> None:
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
