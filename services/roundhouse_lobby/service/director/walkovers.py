"""Ends a tournament table as a walkover once its last remaining player has shown up."""

from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.record import WALKOVERS
from roundhouse_lobby.service.director.game_actions import GameActions
from roundhouse_proto.log.v1.log_pb2 import Entry


async def end_walkover(log: GameLog, actions: GameActions, game: str) -> None:
    record = await log.record(game)
    if record.alarm and record.alarm.service == WALKOVERS:
        await log.append(record, [Entry(platform_events=[await actions.adjudication(record)])])
    else:
        await log.store.dismiss(game_stream(game), record.version, WALKOVERS)
