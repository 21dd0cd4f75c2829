"""Leaderboards and histories over gRPC."""

from collections.abc import Iterable, Mapping

import grpc

from roundhouse_events.errors import NotFound
from roundhouse_events.rpc import Channels, call
from roundhouse_proto.lobby.v1.directory_pb2 import GetNamesRequest
from roundhouse_proto.lobby.v1.directory_pb2_grpc import DirectoryServiceStub
from roundhouse_proto.ratings.v1 import ratings_pb2 as pb
from roundhouse_proto.ratings.v1.ratings_pb2_grpc import (
    RatingsServiceServicer,
    add_RatingsServiceServicer_to_server,
)
from roundhouse_tournaments.ratings import Ratings


class RatingsServicer(RatingsServiceServicer):
    def __init__(self, ratings: Ratings, channels: Channels) -> None:
        self._ratings = ratings
        self._channels = channels

    def register(self, server: grpc.aio.Server) -> None:
        add_RatingsServiceServicer_to_server(self, server)

    async def GetLeaderboard(
        self, request: pb.GetLeaderboardRequest, context: object
    ) -> pb.GetLeaderboardResponse:
        ladder, end = await self._ratings.ladder(request.title), request.after + request.limit
        board = pb.Leaderboard(has_more=end < len(ladder.histories))
        for rank, player in ladder.ranked()[request.after : end]:
            board.players.add(
                rank=rank, player=player, rating=ladder.rating(player), games=len(ladder.histories[player])
            )
        names = await self._names(line.player for line in board.players)
        for line in board.players:
            line.name = names.get(line.player, "")
        return pb.GetLeaderboardResponse(leaderboard=board)

    async def GetHistory(self, request: pb.GetHistoryRequest, context: object) -> pb.GetHistoryResponse:
        name = (await self._names([request.player])).get(request.player)
        if name is None:
            raise NotFound("no_such_player", "There is no such player.")
        ladder, end = await self._ratings.ladder(request.title), request.after + request.limit
        steps = ladder.histories.get(request.player, [])[::-1]
        history = pb.History(rating=ladder.rating(request.player), has_more=end < len(steps), name=name)
        for game, place, rating in steps[request.after : end]:
            history.games.add(game=game.game, place=place, finished_at=game.finished_at, rating=rating)
        return pb.GetHistoryResponse(history=history)

    async def _names(self, players: Iterable[str]) -> Mapping[str, str]:
        directory = DirectoryServiceStub(self._channels["lobby"])
        return (await call(directory.GetNames, GetNamesRequest(players=players))).names
