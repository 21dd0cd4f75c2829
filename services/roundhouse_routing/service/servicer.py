"""Single searches: on a position, along picked stops, on a custom graph, or for what-if."""

from functools import partial
from typing import Any

import grpc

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
from roundhouse_rail.routes.solving import FALLBACK_SECONDS
from roundhouse_rail.routes.tracing import traced
from roundhouse_rail.routes.what_if import rank
from roundhouse_routing.rules.graphs.solving import GraphSearch
from roundhouse_routing.service.finder import RouteFinder
from roundhouse_routing.service.search_pool import SearchPool
from roundhouse_runtime.scheduling.time_slicing import SlicedJob


class RoutesServicer(RoutesServiceServicer, GraphServiceServicer, RankingServiceServicer):
    def __init__(self, finder: RouteFinder, live: SearchPool, analysis: SearchPool) -> None:
        self._finder = finder
        self._live = live
        self._analysis = analysis

    def register(self, server: grpc.aio.Server) -> None:
        add_RoutesServiceServicer_to_server(self, server)
        add_GraphServiceServicer_to_server(self, server)
        add_RankingServiceServicer_to_server(self, server)

    async def FindRun(self, request: FindRunRequest, context: Any) -> FindRunResponse:
        async with self._analysis.slot(context, "position") as slot:
            position = Position.from_message(request.position)
            return FindRunResponse(answer=await slot.run(partial(self._finder.answer, position)))

    async def TraceRun(self, request: TraceRunRequest, context: Any) -> TraceRunResponse:
        async with (self._live if request.live else self._analysis).slot(context, "trace") as slot:
            position = await SlicedJob(urgent=request.live).in_thread(
                lambda: traced(Position.from_message(request.position), request.routes, request.complete)
            )
            return TraceRunResponse(answer=await slot.run(partial(self._finder.answer, position)))

    async def FindGraphRun(self, request: FindGraphRunRequest, context: Any) -> FindGraphRunResponse:
        async with self._analysis.slot(context, "graph") as slot:
            checked = await SlicedJob().in_thread(partial(GraphSearch, request.graph))
            fallback = partial(checked.solve, FALLBACK_SECONDS)
            answer = await slot.run(lambda options: self._finder.ask(request, GraphAnswer, options, fallback))
            return FindGraphRunResponse(answer=answer)

    async def RankBuilds(self, request: RankBuildsRequest, context: Any) -> RankBuildsResponse:
        async with self._analysis.slot(context, "ranking") as slot:
            fallback = partial(rank, request.prospects, FALLBACK_SECONDS)
            ranking = await slot.run(lambda options: self._finder.ask(request, Ranking, options, fallback))
            return RankBuildsResponse(ranking=ranking)
