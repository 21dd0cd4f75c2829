"""New tokens for all of a tournament's guests, which has a quota."""

from roundhouse_gateway.api.forwarding import TOURNAMENT_TIMEOUT
from roundhouse_gateway.api.tournaments import MAX_ENTRANTS_PER_CALL
from roundhouse_gateway.backend import Backend, call
from roundhouse_gateway.throttle.daily_quotas import ENTRANTS
from roundhouse_proto.api.v1 import tournaments_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player


async def replace_guest_tokens(
    backend: Backend, request: api.ReplaceGuestTokensRequest, caller: Player
) -> api.ReplaceGuestTokensResponse:
    """Each entrant whom the call covers counts as one added, since a token stores about as much."""
    query = api.GetTournamentRequest(id=request.id)
    found = await call(backend.tournaments.GetTournament, query, TOURNAMENT_TIMEOUT, caller.id)
    covered = min(max(found.tournament.entrants - request.after, 0), MAX_ENTRANTS_PER_CALL)
    async with backend.daily_quotas.spending(ENTRANTS, caller.id, covered):
        return await call(backend.tournaments.ReplaceGuestTokens, request, TOURNAMENT_TIMEOUT, caller.id)
