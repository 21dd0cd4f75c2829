"""The route service, for searches that no move list waits on."""

from functools import partial
from typing import Any

import grpc

from roundhouse_eventstore.servicers.snapshots import Snapshots
from roundhouse_operations.service.finder import OWN_SEARCH, RouteFinder
from roundhouse_operations.service.games import GameRoutesServicer
from roundhouse_operations.service.searches import Searches
from roundhouse_proto.routes.v1.graph_pb2 import FindGraphRunRequest, FindGraphRunResponse, GraphAnswer
from roundhouse_proto.routes.v1.graph_pb2_grpc import GraphServiceServicer, add_GraphServiceServicer_to_server
from roundhouse_proto.routes.v1.routes_pb2 import (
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
from roundhouse_routing.rules.graphs.solving import GraphSearch
from roundhouse_runtime import rpc
from roundhouse_runtime.scheduling.time_slicing import SlicedJob


class RoutesServicer(RoutesServiceServicer, GraphServiceServicer, RankingServiceServicer):
    def __init__(self, finder: RouteFinder) -> None:
        self._finder = finder
        self._live, self._analysis = Searches(live=True), Searches(live=False)

    def register(self, server: grpc.aio.Server) -> None:
        add_RoutesServiceServicer_to_server(self, server)
        add_GraphServiceServicer_to_server(self, server)
        add_RankingServiceServicer_to_server(self, server)

    def for_games(self, games: Snapshots[State]) -> rpc.Register:
        return GameRoutesServicer(games, self._finder, self._analysis).register

    async def FindRun(self, request: FindRunRequest, context: Any) -> FindRunResponse:
        async with self._analysis.turn(context, "position") as run:
            position = Position.from_message(request.position)
            return FindRunResponse(answer=await run(partial(self._finder.answer, position)))

    async def TraceRun(self, request: TraceRunRequest, context: Any) -> TraceRunResponse:
        async with (self._live if request.live else self._analysis).turn(context, "trace") as run:
            position = await SlicedJob(urgent=request.live).in_thread(
                lambda: traced(Position.from_message(request.position), request.routes, request.complete)
            )
            return TraceRunResponse(answer=await run(partial(self._finder.answer, position)))

    async def FindGraphRun(self, request: FindGraphRunRequest, context: Any) -> FindGraphRunResponse:
        async with self._analysis.turn(context, "graph") as run:
            checked = await SlicedJob().in_thread(partial(GraphSearch, request.graph))
            here = partial(checked.solve, OWN_SEARCH)
            answer = await run(lambda search: self._finder.ask(request, GraphAnswer, search, here))
            return FindGraphRunResponse(answer=answer)

    async def RankBuilds(self, request: RankBuildsRequest, context: Any) -> RankBuildsResponse:
        async with self._analysis.turn(context, "ranking") as run:
            here = partial(rank, request.prospects, OWN_SEARCH)
            ranking = await run(lambda search: self._finder.ask(request, Ranking, search, here))
            return RankBuildsResponse(ranking=ranking)
