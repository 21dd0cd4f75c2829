"""The route service, for searches that no move list waits on."""

import asyncio

import grpc

from roundhouse_events import rpc
from roundhouse_events.monitoring.threads import Threads
from roundhouse_events.service.snapshots import Snapshots
from roundhouse_operations.routing.finder import ANALYSIS_PATIENCE, OWN_SEARCH, RouteFinder
from roundhouse_operations.routing.games import GameRoutesServicer
from roundhouse_proto.routes.v1.graph_pb2 import FindGraphRunRequest, FindGraphRunResponse, GraphAnswer
from roundhouse_proto.routes.v1.graph_pb2_grpc import GraphServiceServicer, add_GraphServiceServicer_to_server
from roundhouse_proto.routes.v1.routes_pb2 import (
    Answer,
    FindRunRequest,
    FindRunResponse,
    TraceRunRequest,
    TraceRunResponse,
)
from roundhouse_proto.routes.v1.routes_pb2_grpc import (
    RoutesServiceServicer,
    add_RoutesServiceServicer_to_server,
)
from roundhouse_proto.routes.v1.what_if_pb2 import RankBuildsRequest, RankBuildsResponse, Ranking
from roundhouse_proto.routes.v1.what_if_pb2_grpc import (
    RankingServiceServicer,
    add_RankingServiceServicer_to_server,
)
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.tracing import traced
from roundhouse_rail.routes.what_if import rank
from roundhouse_rail.state import State
from roundhouse_router.custom.solving import GraphSearch

THREADS = 4


class RoutesServicer(RoutesServiceServicer, GraphServiceServicer, RankingServiceServicer):
    def __init__(self, finder: RouteFinder) -> None:
        self._finder = finder
        # Its own, so that a crowd of hard positions leaves live games their threads.
        self._threads = Threads(THREADS, thread_name_prefix="routes")

    def register(self, server: grpc.aio.Server) -> None:
        add_RoutesServiceServicer_to_server(self, server)
        add_GraphServiceServicer_to_server(self, server)
        add_RankingServiceServicer_to_server(self, server)

    def for_games(self, games: Snapshots[State]) -> rpc.Register:
        return GameRoutesServicer(games, self._finder, self._threads).register

    async def FindRun(self, request: FindRunRequest, context: object) -> FindRunResponse:
        search = self._threads.submit(self._finder.answer, Position.from_message(request.position))
        return FindRunResponse(answer=await asyncio.wrap_future(search))

    async def TraceRun(self, request: TraceRunRequest, context: object) -> TraceRunResponse:
        def trace() -> Answer:
            position = Position.from_message(request.position)
            return self._finder.answer(traced(position, request.routes, request.complete))

        return TraceRunResponse(answer=await asyncio.wrap_future(self._threads.submit(trace)))

    async def FindGraphRun(self, request: FindGraphRunRequest, context: object) -> FindGraphRunResponse:
        def find() -> GraphAnswer:
            search = GraphSearch(request.graph)
            return self._finder.ask(request, GraphAnswer, ANALYSIS_PATIENCE, lambda: search.solve(OWN_SEARCH))

        return FindGraphRunResponse(answer=await asyncio.wrap_future(self._threads.submit(find)))

    async def RankBuilds(self, request: RankBuildsRequest, context: object) -> RankBuildsResponse:
        def find() -> Ranking:
            return self._finder.ask(
                request, Ranking, ANALYSIS_PATIENCE, lambda: rank(request.prospects, OWN_SEARCH)
            )

        return RankBuildsResponse(ranking=await asyncio.wrap_future(self._threads.submit(find)))
