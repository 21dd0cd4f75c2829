"""Registering a guest, and identifying the caller."""

from roundhouse_gateway.backend import CALL_TIMEOUT, Backend
from roundhouse_proto.api.v1 import players_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1.lobby_pb2 import RegisterGuestRequest
from roundhouse_runtime.rpc import call


async def create_player(
    backend: Backend, request: api.CreatePlayerRequest, caller: Player
) -> api.CreatePlayerResponse:
    guest = await call(backend.lobby.RegisterGuest, RegisterGuestRequest(name=request.name), CALL_TIMEOUT)
    return api.CreatePlayerResponse(id=guest.player, name=guest.name, token=guest.token)


async def get_me(backend: Backend, request: api.GetMeRequest, caller: Player) -> api.GetMeResponse:
    return api.GetMeResponse(player=caller)
