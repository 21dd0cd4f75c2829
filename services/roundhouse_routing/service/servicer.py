"""Single searches: on a position, along picked stops, on a graph or a hex map, or for what-if."""

from functools import partial
from typing import Any

import grpc
from google.protobuf.message import Message

from roundhouse_proto.routes.v1.graph_pb2 import FindGraphRunRequest, FindGraphRunResponse
from roundhouse_proto.routes.v1.graph_pb2_grpc import GraphServiceServicer, add_GraphServiceServicer_to_server
from roundhouse_proto.routes.v1.hexes_pb2 import FindHexRunRequest, FindHexRunResponse
from roundhouse_proto.routes.v1.hexes_pb2_grpc import (
    HexMapServiceServicer,
    add_HexMapServiceServicer_to_server,
)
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
from roundhouse_routing.rules.kinds import GRAPH, HEX_MAP, MapKind
from roundhouse_routing.service.finder import RouteFinder
from roundhouse_routing.service.search_pool import SearchPool
from roundhouse_runtime.scheduling.time_slicing import SlicedJob


class RoutesServicer(
    RoutesServiceServicer, GraphServiceServicer, HexMapServiceServicer, RankingServiceServicer
):
    def __init__(self, finder: RouteFinder, live: SearchPool, analysis: SearchPool) -> None:
        self._finder = finder
        self._live = live
        self._analysis = analysis

    def register(self, server: grpc.aio.Server) -> None:
        add_RoutesServiceServicer_to_server(self, server)
        add_GraphServiceServicer_to_server(self, server)
        add_HexMapServiceServicer_to_server(self, server)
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
        return FindGraphRunResponse(answer=await self._answer_on_map(GRAPH, request.graph, context))

    async def FindHexRun(self, request: FindHexRunRequest, context: Any) -> FindHexRunResponse:
        return FindHexRunResponse(answer=await self._answer_on_map(HEX_MAP, request.hex_map, context))

    async def RankBuilds(self, request: RankBuildsRequest, context: Any) -> RankBuildsResponse:
        async with self._analysis.slot(context, "ranking") as slot:
            fallback = partial(rank, request.prospects, FALLBACK_SECONDS)
            ranking = await slot.run(lambda options: self._finder.ask(request, Ranking, options, fallback))
            return RankBuildsResponse(ranking=ranking)

    async def _answer_on_map(self, kind: MapKind, given: Message, context: Any) -> Any:
        async with self._analysis.slot(context, "graph") as slot:
            await SlicedJob().in_thread(partial(kind.search, given))  # Refuses it before a worker is asked.
            return await slot.run(partial(self._finder.answer_on_map, kind, given))
