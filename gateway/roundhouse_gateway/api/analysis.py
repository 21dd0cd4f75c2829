"""Questions about trains and track."""

from roundhouse_events.rpc import call
from roundhouse_gateway.backend import PROMPT, Backend
from roundhouse_proto.api.v1 import analysis_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.routes.v1.graph_pb2 import FindGraphRunRequest
from roundhouse_proto.routes.v1.routes_pb2 import FindRunRequest
from roundhouse_proto.routes.v1.what_if_pb2 import ListBuildsRequest, RankBuildsRequest, Ranking

SEARCH_SECONDS = 30.0


async def find_routes(
    backend: Backend, request: api.FindRoutesRequest, caller: Player
) -> api.FindRoutesResponse:
    found = await call(backend.routes.FindRun, FindRunRequest(position=request.position), SEARCH_SECONDS)
    return api.FindRoutesResponse(answer=found.answer)


async def find_graph_routes(
    backend: Backend, request: api.FindGraphRoutesRequest, caller: Player
) -> api.FindGraphRoutesResponse:
    found = await call(backend.graphs.FindGraphRun, FindGraphRunRequest(graph=request.graph), SEARCH_SECONDS)
    return api.FindGraphRoutesResponse(answer=found.answer)


async def what_if(backend: Backend, request: api.WhatIfRequest, caller: Player) -> api.WhatIfResponse:
    _, ranking = await _ranked(backend, ListBuildsRequest(position=request.position))
    return api.WhatIfResponse(ranking=ranking)


async def what_if_in_game(
    backend: Backend, request: api.WhatIfInGameRequest, caller: Player
) -> api.WhatIfInGameResponse:
    version, ranking = await _ranked(backend, ListBuildsRequest(game=request.id))
    return api.WhatIfInGameResponse(version=version, ranking=ranking)


async def _ranked(backend: Backend, subject: ListBuildsRequest) -> tuple[int, Ranking]:
    listed = await call(backend.builds.ListBuilds, subject, PROMPT)
    ranked = await call(
        backend.rankings.RankBuilds, RankBuildsRequest(prospects=listed.prospects), SEARCH_SECONDS
    )
    return listed.version, ranked.ranking
