"""What can be done with a game once its seed is published."""

from roundhouse_gateway.api.games import IMPORT_SECONDS, let_settle
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.throttle.gate import CALLER_ADDRESS
from roundhouse_proto.api.v1 import finished_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1.lobby_pb2 import ForkGameRequest
from roundhouse_runtime.rpc import call


async def get_options(
    backend: Backend, request: api.GetOptionsRequest, caller: Player
) -> api.GetOptionsResponse:
    record = await backend.log.record(request.id)
    record.require_published_seed()
    return api.GetOptionsResponse(options=record.created.options)


async def fork_game(backend: Backend, request: api.ForkGameRequest, caller: Player) -> api.ForkGameResponse:
    fork = ForkGameRequest(
        player=caller.id,
        game=request.id,
        version=request.version,
        idempotency_key=request.idempotency_key,
        private=request.private,
        address=CALLER_ADDRESS.get(),
    )
    created = await call(backend.lobby.ForkGame, fork, IMPORT_SECONDS)
    await let_settle(backend, created.game)
    return api.ForkGameResponse(id=created.game)
