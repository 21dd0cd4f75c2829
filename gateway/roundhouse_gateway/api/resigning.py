"""Resigning from a game that has started."""

from roundhouse_gateway.backend import CALL_TIMEOUT, Backend
from roundhouse_proto.api.v1 import resigning_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1.director_pb2 import ResignRequest
from roundhouse_runtime.rpc import call


async def resign(backend: Backend, request: api.ResignRequest, caller: Player) -> api.ResignResponse:
    resignation = ResignRequest(
        game=request.id,
        key=request.idempotency_key,
        player=caller.id,
        seat=request.seat if request.HasField("seat") else None,
    )
    return api.ResignResponse(
        version=(await call(backend.director.Resign, resignation, CALL_TIMEOUT)).version
    )
