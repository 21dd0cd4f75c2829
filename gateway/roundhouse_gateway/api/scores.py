"""A game's scores, round by round."""

from roundhouse_gateway.backend import Backend
from roundhouse_proto.api.v1 import scores_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.service.v1.title_pb2 import ListScoresRequest
from roundhouse_runtime.rpc import call

REPLAY_SECONDS = 10.0


async def list_scores(
    backend: Backend, request: api.ListScoresRequest, caller: Player
) -> api.ListScoresResponse:
    record = await backend.games.record(request.id)
    found = await call(backend.title(record).ListScores, ListScoresRequest(game=record.id), REPLAY_SECONDS)
    return api.ListScoresResponse(rounds=found.rounds)
