"""Leaderboards and players' histories."""

from roundhouse_gateway.backend import Backend, call
from roundhouse_kernel.errors import NotFound
from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.titles import listing_of
from roundhouse_proto.api.v1 import ratings_pb2 as api
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.ratings.v1 import ratings_pb2

DEFAULT_PAGE_SIZE = 100
MAX_PAGE_SIZE = 500


async def get_leaderboard(
    backend: Backend, request: api.GetLeaderboardRequest, caller: Player
) -> api.GetLeaderboardResponse:
    query = ratings_pb2.GetLeaderboardRequest(
        title=request.title, after=request.after, limit=_checked_limit(request)
    )
    found = await call(backend.ratings.GetLeaderboard, query)
    return api.GetLeaderboardResponse(leaderboard=found.leaderboard)


async def get_rating_history(
    backend: Backend, request: api.GetRatingHistoryRequest, caller: Player
) -> api.GetRatingHistoryResponse:
    query = ratings_pb2.GetHistoryRequest(
        title=request.title,
        player=request.player,
        reader=caller.id,
        after=request.after,
        limit=_checked_limit(request),
    )
    return api.GetRatingHistoryResponse(history=(await call(backend.ratings.GetHistory, query)).history)


def _checked_limit(request: api.GetLeaderboardRequest | api.GetRatingHistoryRequest) -> int:
    listing_of(request.title, NotFound)
    limit = request.limit if request.HasField("limit") else DEFAULT_PAGE_SIZE
    if request.after < 0 or not 1 <= limit <= MAX_PAGE_SIZE:
        raise Refusal("ratings_page", "`after` is 0 or more, and `limit` is 1 to {most}.", most=MAX_PAGE_SIZE)
    return limit
