"""What handlers depend on: the event store, the services' stubs and the gateway's shared state."""

from collections.abc import Coroutine, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

import grpc
from cachetools import TTLCache

from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.reader import GameReader, GameRecord
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_gateway.auth.tickets import Tickets
from roundhouse_gateway.auth.tokens import Authenticator
from roundhouse_gateway.live.shared_reads import SharedReads
from roundhouse_gateway.live.timing import StreamTiming
from roundhouse_gateway.throttle.daily_quotas import DailyQuotas
from roundhouse_gateway.throttle.limiter import RateLimiter
from roundhouse_proto.api.v1.mail_pb2_grpc import EmailServiceStub
from roundhouse_proto.api.v1.tournaments_pb2_grpc import TournamentServiceStub
from roundhouse_proto.api.v1.webhooks_pb2_grpc import WebhookServiceStub
from roundhouse_proto.lobby.v1.accounts_pb2_grpc import AccountsServiceStub
from roundhouse_proto.lobby.v1.chat_pb2_grpc import ChatServiceStub
from roundhouse_proto.lobby.v1.director_pb2_grpc import DirectorServiceStub
from roundhouse_proto.lobby.v1.directory_pb2_grpc import DirectoryServiceStub
from roundhouse_proto.lobby.v1.lobby_pb2 import GetSeatNamesRequest
from roundhouse_proto.lobby.v1.lobby_pb2_grpc import LobbyServiceStub
from roundhouse_proto.lobby.v1.seating_pb2_grpc import SeatingServiceStub
from roundhouse_proto.lobby.v1.undo_pb2_grpc import UndoServiceStub
from roundhouse_proto.rail.v1.programmes_pb2_grpc import ProgrammesServiceStub
from roundhouse_proto.ratings.v1.ratings_pb2_grpc import RatingsServiceStub
from roundhouse_proto.routes.v1.games_pb2_grpc import GameRoutesServiceStub
from roundhouse_proto.routes.v1.graph_pb2_grpc import GraphServiceStub
from roundhouse_proto.routes.v1.hexes_pb2_grpc import HexMapServiceStub
from roundhouse_proto.routes.v1.jobs_pb2_grpc import JobsServiceStub
from roundhouse_proto.routes.v1.routes_pb2_grpc import RoutesServiceStub
from roundhouse_proto.routes.v1.what_if_pb2_grpc import BuildsServiceStub, RankingServiceStub
from roundhouse_proto.service.v1.deciding_pb2_grpc import DecidingServiceStub
from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceStub
from roundhouse_runtime import rpc
from roundhouse_runtime.rpc import Channels
from roundhouse_runtime.settings import Settings

if TYPE_CHECKING:
    from roundhouse_proto.service.v1.title_pb2_grpc import TitleServiceAsyncStub

Request = TypeVar("Request")
Response = TypeVar("Response")

CALL_TIMEOUT = 4.0
"""Seconds for a call that runs no search. A service that takes longer counts as down."""
DEFAULT_PAGE_SIZE = 200
NAME_CACHE_SIZE = 10_000
NAME_CACHE_SECONDS = 10


def call(
    method: "grpc.aio.UnaryUnaryMultiCallable[Request, Response]",
    request: Request,
    timeout: float = CALL_TIMEOUT,
    caller: str = "",
) -> Coroutine[Any, Any, Response]:
    """`rpc.call` with the gateway's default timeout, which is shorter."""
    return rpc.call(method, request, timeout, caller)


class Backend:
    def __init__(self, store: EventStore, games: GameReader, channels: Channels, settings: Settings) -> None:
        self.store = store
        self.games = games
        self.feeds = Feeds(store)
        self.authenticator = Authenticator(store, games, channels["lobby"], CALL_TIMEOUT)
        self.tickets = Tickets(store)
        self.limiter = RateLimiter(store, settings)
        self.daily_quotas = DailyQuotas(store, settings.rate_limit)
        self.stream_timing = StreamTiming.parse(settings.heartbeat_seconds)
        self.live_pages = SharedReads()

        self.lobby = LobbyServiceStub(channels["lobby"])
        self.undo = UndoServiceStub(channels["lobby"])
        self.programmes = ProgrammesServiceStub(channels["market"])
        self.seating = SeatingServiceStub(channels["lobby"])
        self.accounts = AccountsServiceStub(channels["lobby"])
        self.directory = DirectoryServiceStub(channels["lobby"])
        self.chat = ChatServiceStub(channels["lobby"])
        self.director = DirectorServiceStub(channels["lobby"])
        self.routes = RoutesServiceStub(channels["routes"])
        self.game_routes = GameRoutesServiceStub(channels["routes"])
        self.graphs = GraphServiceStub(channels["routes"])
        self.hex_maps = HexMapServiceStub(channels["routes"])
        self.rankings = RankingServiceStub(channels["routes"])
        self.builds = BuildsServiceStub(channels["map"])
        self.jobs = JobsServiceStub(channels["routes"])
        self.tournaments = TournamentServiceStub(channels["tournaments"])
        self.ratings = RatingsServiceStub(channels["tournaments"])
        self.webhooks = WebhookServiceStub(channels["notices"])
        self.mail = EmailServiceStub(channels["notices"])
        self.decider = cache(lambda service: DecidingServiceStub(channels.shared(service)))
        self.title_at = cache(lambda service: TitleServiceStub(channels.shared(service)))
        self._names: TTLCache[tuple[str, ...], Sequence[str]] = TTLCache(NAME_CACHE_SIZE, NAME_CACHE_SECONDS)

    def title(self, record: GameRecord) -> "TitleServiceAsyncStub":
        return self.title_at(record.created.title_service)

    async def live_page_size(self, stream: Stream, after: int) -> int:
        """Waits for entries past a version, and counts those that no failover can take back."""
        head = await self.games.wait_for_head(stream, after)
        await self.store.confirm(stream, head)
        return min(DEFAULT_PAGE_SIZE, head.version - after)

    def forget_names(self) -> None:
        """Call this when a player's name has changed."""
        self._names.clear()

    async def names(self, record: GameRecord) -> Sequence[str]:
        """The players' names, by seat. The cache key changes when a seat changes hands."""
        key = (record.id, *(seat.player or seat.bot for seat in record.seats))
        names = self._names.get(key)
        if names is None:
            found = await call(self.lobby.GetSeatNames, GetSeatNamesRequest(game=record.id))
            names = self._names[key] = tuple(found.names)
        return names
