"""Programmed moves."""

from roundhouse_gateway.backend import Backend, call
from roundhouse_proto.api.v1 import programmes_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.rail.v1 import programmes_pb2 as market


async def set_programme(
    backend: Backend, request: api.SetProgrammeRequest, caller: Player
) -> api.SetProgrammeResponse:
    orders = market.SetProgrammeRequest(
        player=caller.id,
        game=request.id,
        seat=_seat(request),
        version=request.version,
        orders=request.orders,
        idempotency_key=request.idempotency_key,
    )
    stored = await call(backend.programmes.SetProgramme, orders)
    return api.SetProgrammeResponse(programme=stored.programme)


async def get_programme(
    backend: Backend, request: api.GetProgrammeRequest, caller: Player
) -> api.GetProgrammeResponse:
    query = market.GetProgrammeRequest(player=caller.id, game=request.id, seat=_seat(request))
    found = await call(backend.programmes.GetProgramme, query)
    return api.GetProgrammeResponse(programme=found.programme)


async def clear_programme(
    backend: Backend, request: api.ClearProgrammeRequest, caller: Player
) -> api.ClearProgrammeResponse:
    no_orders = market.SetProgrammeRequest(player=caller.id, game=request.id, seat=_seat(request))
    stored = await call(backend.programmes.SetProgramme, no_orders)
    return api.ClearProgrammeResponse(programme=stored.programme)


def _seat(
    request: api.SetProgrammeRequest | api.GetProgrammeRequest | api.ClearProgrammeRequest,
) -> int | None:
    return request.seat if request.HasField("seat") else None
