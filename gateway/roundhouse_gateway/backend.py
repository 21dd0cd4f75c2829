"""The gateway's way to the log and the services."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from cachetools import TTLCache

from roundhouse_events.log.games import GameLog
from roundhouse_events.log.record import Record
from roundhouse_events.log.watch import Watcher
from roundhouse_events.rpc import Channels, call
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1.lobby_pb2 import AuthenticateRequest, GetSeatNamesRequest
from roundhouse_proto.lobby.v1.lobby_pb2_grpc import LobbyServiceStub
from roundhouse_proto.routes.v1.graph_pb2_grpc import GraphServiceStub
from roundhouse_proto.routes.v1.jobs_pb2_grpc import JobsServiceStub
from roundhouse_proto.routes.v1.routes_pb2_grpc import RoutesServiceStub
from roundhouse_proto.routes.v1.what_if_pb2_grpc import BuildsServiceStub, RankingServiceStub
from roundhouse_proto.service.v1.deciding_pb2_grpc import DecidingServiceStub
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub

if TYPE_CHECKING:
    from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceAsyncStub

PROMPT = 4.0
"""Seconds for a call that searches for nothing. A service that takes longer counts as down."""
REMEMBERED = 10_000
REMEMBERED_SECONDS = 10
"""Tokens and names are asked of the lobby this often, and not for every move."""


class Backend:
    def __init__(self, log: GameLog, watcher: Watcher, channels: Channels) -> None:
        self.log = log
        self.watcher = watcher
        self.lobby = LobbyServiceStub(channels["lobby"])
        self.routes = RoutesServiceStub(channels["operations"])
        self.graphs = GraphServiceStub(channels["operations"])
        self.rankings = RankingServiceStub(channels["operations"])
        self.builds = BuildsServiceStub(channels["map"])
        self.jobs = JobsServiceStub(channels["operations"])
        self.decider = cache(lambda service: DecidingServiceStub(channels[service]))
        self._title = cache(lambda service: TitleServiceStub(channels[service]))
        self._players: TTLCache[str, Player] = TTLCache(REMEMBERED, REMEMBERED_SECONDS)
        self._names: TTLCache[str, Sequence[str]] = TTLCache(REMEMBERED, REMEMBERED_SECONDS)

    def title(self, record: Record) -> "TitleServiceAsyncStub":
        return self._title(record.created.title_service)

    async def authenticate(self, token: str) -> Player:
        player = self._players.get(token)
        if player is None:
            found = await call(self.lobby.Authenticate, AuthenticateRequest(token=token), PROMPT)
            player = self._players[token] = Player(id=found.player, name=found.name)
        return player

    async def names(self, game: str) -> Sequence[str]:
        """By seat."""
        names = self._names.get(game)
        if names is None:
            found = await call(self.lobby.GetSeatNames, GetSeatNamesRequest(game=game), PROMPT)
            names = self._names[game] = tuple(found.names)
        return names
