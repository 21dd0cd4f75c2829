"""Leaderboards and histories over gRPC."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence

import grpc
from cachetools import TTLCache

from roundhouse_eventstore.games.log import GameLog
from roundhouse_kernel.errors import NotFound
from roundhouse_proto.lobby.v1.directory_pb2 import FindBarredRequest, GetNamesRequest
from roundhouse_proto.lobby.v1.directory_pb2_grpc import DirectoryServiceStub
from roundhouse_proto.ratings.v1 import ratings_pb2 as pb
from roundhouse_proto.ratings.v1.ratings_pb2_grpc import (
    RatingsServiceServicer,
    add_RatingsServiceServicer_to_server,
)
from roundhouse_runtime.rpc import Channels, call
from roundhouse_tournaments.rules.ratings.table import Ladder, Step
from roundhouse_tournaments.service.ratings.log import Ratings
from roundhouse_tournaments.service.ratings.visibility import Visibility

PLAYERS_A_CALL = 1000
REMEMBERED_PLAYERS = 200_000
REMEMBERED_SECONDS = 60
GAMES_AT_ONCE = 16


class RatingsServicer(RatingsServiceServicer):
    def __init__(self, ratings: Ratings, channels: Channels) -> None:
        self._ratings = ratings
        self._directory = DirectoryServiceStub(channels["lobby"])
        self._visibility = Visibility(GameLog(ratings.store))
        self._listed: TTLCache[str, bool] = TTLCache(REMEMBERED_PLAYERS, REMEMBERED_SECONDS)

    def register(self, server: grpc.aio.Server) -> None:
        add_RatingsServiceServicer_to_server(self, server)

    async def GetLeaderboard(
        self, request: pb.GetLeaderboardRequest, context: object
    ) -> pb.GetLeaderboardResponse:
        ladder, end = await self._ratings.ladder(request.title), request.after + request.limit
        best = await self._best([player for _, player in ladder.ranked()], end + 1)
        board = pb.Leaderboard(has_more=end < len(best))
        for rank, player in ladder.ranks_of(best)[request.after : end]:
            games = len(ladder.histories.get(player, ()))
            board.players.add(rank=rank, player=player, rating=ladder.rating(player), games=games)
        names = await self._names(line.player for line in board.players)
        for line in board.players:
            line.name = names.get(line.player, "")
        return pb.GetLeaderboardResponse(leaderboard=board)

    async def GetHistory(self, request: pb.GetHistoryRequest, context: object) -> pb.GetHistoryResponse:
        ladder, end = await self._ratings.ladder(request.title), request.after + request.limit
        player = ladder.current_id(request.player)
        name = (await self._names([player])).get(player)
        if name is None:
            raise NotFound("no_such_player", "There is no such player.")
        history = pb.History(rating=ladder.rating(player), name=name)
        steps = await self._visible_steps(ladder, player, request.reader, end + 1)
        history.has_more = end < len(steps)
        for game, place, rating in steps[request.after : end]:
            history.games.add(game=game.game, place=place, finished_at=game.finished_at, rating=rating)
        return pb.GetHistoryResponse(history=history)

    async def _best(self, ranked: Sequence[str], count: int) -> list[str]:
        """The first of them who are not banned, deleted or merged.

        The lobby is asked afresh about the last thousand wanted, so a deep page costs no more than another.
        """
        best: list[str] = []
        start = 0
        while start < len(ranked) and (wanted := count - len(best)):
            distant = min(wanted, len(ranked) - start) - PLAYERS_A_CALL
            players = ranked[start : start + min(PLAYERS_A_CALL, distant if distant > 0 else wanted)]
            listed = {each: self._listed.get(each) if distant > 0 else None for each in players}
            if unknown := [each for each in players if listed[each] is None]:
                found = await call(self._directory.FindBarred, FindBarredRequest(players=unknown))
                # A table may be rated under a guest's id just after the guest has signed in.
                for guest, account in found.merged_into.items():
                    await self._ratings.merge(guest, account)
                gone = {*found.players, *found.merged_into}
                for each in unknown:
                    listed[each] = self._listed[each] = each not in gone
            best += filter(listed.get, players)
            start += len(players)
        return best

    async def _visible_steps(self, ladder: Ladder, player: str, reader: str, count: int) -> list[Step]:
        """At least `count` if there are so many, latest first."""

        async def visible(step: Step) -> bool:
            played = any(ladder.current_id(each.player) == reader for each in step.game.finishers)
            return played or await self._visibility.allows(step.game.game, reader)

        steps = ladder.histories.get(player, [])[::-1]
        shown: list[Step] = []
        for start in range(0, len(steps), GAMES_AT_ONCE):
            batch = steps[start : start + GAMES_AT_ONCE]
            verdicts = await asyncio.gather(*map(visible, batch))
            shown += (step for step, allowed in zip(batch, verdicts, strict=True) if allowed)
            if len(shown) >= count:
                break
        return shown

    async def _names(self, players: Iterable[str]) -> Mapping[str, str]:
        return (await call(self._directory.GetNames, GetNamesRequest(players=players))).names
