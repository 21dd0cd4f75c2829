"""Questions about positions, outside any game."""

from roundhouse_events.rpc import call
from roundhouse_gateway.backend import Backend
from roundhouse_proto.api.v1 import analysis_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.routes.v1.routes_pb2 import FindRunRequest

SEARCH_SECONDS = 30.0


async def find_routes(
    backend: Backend, request: api.FindRoutesRequest, caller: Player
) -> api.FindRoutesResponse:
    found = await call(backend.routes.FindRun, FindRunRequest(position=request.position), SEARCH_SECONDS)
    return api.FindRoutesResponse(answer=found.answer)
