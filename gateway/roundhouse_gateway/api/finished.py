"""Reading the options of a finished game, and forking it. Both need its seed to be published."""

from roundhouse_gateway.api.games import IMPORT_SECONDS, wait_until_settled
from roundhouse_gateway.backend import Backend, call
from roundhouse_gateway.throttle.clients import limited_address
from roundhouse_proto.api.v1 import finished_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1.lobby_pb2 import ForkGameRequest


async def get_options(
    backend: Backend, request: api.GetOptionsRequest, caller: Player
) -> api.GetOptionsResponse:
    record = await backend.games.record(request.id)
    record.require_published_seed()
    return api.GetOptionsResponse(options=record.created.options)


async def fork_game(backend: Backend, request: api.ForkGameRequest, caller: Player) -> api.ForkGameResponse:
    fork = ForkGameRequest(
        player=caller.id,
        game=request.id,
        version=request.version,
        idempotency_key=request.idempotency_key,
        private=request.private,
        address=limited_address(),
    )
    created = await call(backend.lobby.ForkGame, fork, IMPORT_SECONDS)
    await wait_until_settled(backend, created.game)
    return api.ForkGameResponse(id=created.game)
