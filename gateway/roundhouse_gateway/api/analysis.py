"""Best runs, traced routes, run reviews and what-if."""

import grpc

from roundhouse_gateway.backend import Backend, Request, Response, call
from roundhouse_gateway.throttle.clients import client_id
from roundhouse_proto.api.v1 import analysis_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.routes.v1.games_pb2 import GetPositionRequest, ListRunsRequest
from roundhouse_proto.routes.v1.graph_pb2 import FindGraphRunRequest
from roundhouse_proto.routes.v1.hexes_pb2 import FindHexRunRequest
from roundhouse_proto.routes.v1.routes_pb2 import FindRunRequest, TraceRunRequest
from roundhouse_proto.routes.v1.what_if_pb2 import ListBuildsRequest, RankBuildsRequest, Ranking

SEARCH_SECONDS = 30.0


async def find_routes(
    backend: Backend, request: api.FindRoutesRequest, caller: Player
) -> api.FindRoutesResponse:
    found = await _search(backend.routes.FindRun, FindRunRequest(position=request.position))
    return api.FindRoutesResponse(answer=found.answer)


async def trace_routes(
    backend: Backend, request: api.TraceRoutesRequest, caller: Player
) -> api.TraceRoutesResponse:
    sketch = TraceRunRequest(position=request.position, routes=request.routes, complete=request.complete)
    traced = await _search(backend.routes.TraceRun, sketch)
    return api.TraceRoutesResponse(answer=traced.answer)


async def trace_routes_in_game(
    backend: Backend, request: api.TraceRoutesInGameRequest, caller: Player
) -> api.TraceRoutesInGameResponse:
    board = await call(backend.game_routes.GetPosition, GetPositionRequest(game=request.id))
    sketch = TraceRunRequest(
        position=board.position, routes=request.routes, complete=request.complete, live=True
    )
    traced = await _search(backend.routes.TraceRun, sketch)
    response = api.TraceRoutesInGameResponse(version=board.version, answer=traced.answer)
    run = response.move.rail.run_trains
    run.SetInParent()
    for route in traced.answer.routes:
        run.routes.add(train=route.train, hexes=route.hexes, bypassed=route.bypassed, revenue=route.revenue)
    return response


async def get_position(
    backend: Backend, request: api.GetPositionRequest, caller: Player
) -> api.GetPositionResponse:
    version = request.version if request.HasField("version") else None
    wanted = GetPositionRequest(game=request.id, version=version, corporation=request.corporation)
    board = await call(backend.game_routes.GetPosition, wanted)
    return api.GetPositionResponse(version=board.version, position=board.position)


async def list_runs(backend: Backend, request: api.ListRunsRequest, caller: Player) -> api.ListRunsResponse:
    wanted = ListRunsRequest(game=request.id, after=request.after)
    page = await _search(backend.game_routes.ListRuns, wanted)
    return api.ListRunsResponse(runs=page.runs, has_more=page.has_more)


async def find_graph_routes(
    backend: Backend, request: api.FindGraphRoutesRequest, caller: Player
) -> api.FindGraphRoutesResponse:
    found = await _search(backend.graphs.FindGraphRun, FindGraphRunRequest(graph=request.graph))
    return api.FindGraphRoutesResponse(answer=found.answer)


async def find_hex_routes(
    backend: Backend, request: api.FindHexRoutesRequest, caller: Player
) -> api.FindHexRoutesResponse:
    found = await _search(backend.hex_maps.FindHexRun, FindHexRunRequest(hex_map=request.hex_map))
    return api.FindHexRoutesResponse(answer=found.answer)


async def what_if(backend: Backend, request: api.WhatIfRequest, caller: Player) -> api.WhatIfResponse:
    _, ranking = await _ranked(backend, ListBuildsRequest(position=request.position))
    return api.WhatIfResponse(ranking=ranking)


async def what_if_in_game(
    backend: Backend, request: api.WhatIfInGameRequest, caller: Player
) -> api.WhatIfInGameResponse:
    version, ranking = await _ranked(backend, ListBuildsRequest(game=request.id))
    return api.WhatIfInGameResponse(version=version, ranking=ranking)


async def _ranked(backend: Backend, subject: ListBuildsRequest) -> tuple[int, Ranking]:
    listed = await _search(backend.builds.ListBuilds, subject)
    ranked = await _search(backend.rankings.RankBuilds, RankBuildsRequest(prospects=listed.prospects))
    return listed.version, ranked.ranking


async def _search(
    method: "grpc.aio.UnaryUnaryMultiCallable[Request, Response]", request: Request
) -> Response:
    """Names the client, since the service shares out its search slots by client."""
    return await call(method, request, SEARCH_SECONDS, client_id())
