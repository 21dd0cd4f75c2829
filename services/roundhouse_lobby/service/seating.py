"""Joining, leaving and listing games.

Each call appends to a game once, and the append that fills the last seat also holds the set-up. So a crash
leaves a game either unchanged or started.
"""

from collections.abc import Callable
from contextlib import suppress

from roundhouse_eventstore.games.links import is_link_of
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_lobby.rules import seating
from roundhouse_lobby.rules.seating import Events
from roundhouse_lobby.service.lists import GameLists
from roundhouse_lobby.service.setup import GameSetup
from roundhouse_proto.lobby.v1 import seating_pb2 as pb
from roundhouse_proto.lobby.v1.seating_pb2_grpc import SeatingServiceServicer
from roundhouse_proto.log.v1.log_pb2 import Entry, GameStarted


class SeatingServicer(SeatingServiceServicer):
    def __init__(self, log: GameLog, setup: GameSetup, lists: GameLists) -> None:
        self._log = log
        self._setup = setup
        self._lists = lists

    async def JoinGame(self, request: pb.JoinGameRequest, context: object) -> pb.JoinGameResponse:
        seat, secret = request.seat if request.HasField("seat") else None, request.link_secret

        def join(record: GameRecord, player: str) -> Events:
            return seating.join(record, player, seat, is_link_of(record, secret) if secret else None)

        await self._change(request.game, request.player, join)
        return pb.JoinGameResponse()

    async def LeaveGame(self, request: pb.LeaveGameRequest, context: object) -> pb.LeaveGameResponse:
        await self._change(request.game, request.player, seating.leave)
        return pb.LeaveGameResponse()

    async def CancelGame(self, request: pb.CancelGameRequest, context: object) -> pb.CancelGameResponse:
        await self._change(request.game, request.player, seating.cancel)
        return pb.CancelGameResponse()

    async def ListGames(self, request: pb.ListGamesRequest, context: object) -> pb.ListGamesResponse:
        return await self._lists.page(request)

    async def accept(self, game: str, player: str) -> None:
        await self._change(game, player, seating.accept)

    async def _change(self, game: str, player: str, decide: Callable[[GameRecord, str], Events]) -> None:
        while events := decide(record := await self._log.record(game), player):
            entry = Entry(player=player, platform_events=events)
            if not record.started and not record.after(entry, record.head).unaccepted:
                entry.platform_events.add(game_started=GameStarted())
                entry.batch.CopyFrom(await self._setup.set_up(record.created))
            with suppress(VersionConflict):
                await self._log.append(record, [entry])
                return
