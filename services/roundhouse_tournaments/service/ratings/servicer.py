"""The gRPC servicer for leaderboards and rating histories."""

import asyncio
from collections.abc import Sequence

from cachetools import TTLCache

from roundhouse_eventstore.games.log import GameLog
from roundhouse_kernel.errors import NotFound
from roundhouse_proto.ratings.v1 import ratings_pb2 as pb
from roundhouse_proto.ratings.v1.ratings_pb2_grpc import RatingsServiceServicer
from roundhouse_runtime.rpc import Channels
from roundhouse_tournaments.rules.ratings.table import HistoryItem, RatingTable
from roundhouse_tournaments.service.players import PLAYERS_PER_CALL, PlayerDirectory
from roundhouse_tournaments.service.ratings.log import Ratings
from roundhouse_tournaments.service.ratings.visibility import Visibility

PLAYER_CACHE_SIZE = 200_000
PLAYER_CACHE_SECONDS = 60
GAMES_PER_BATCH = 16


class RatingsServicer(RatingsServiceServicer):
    def __init__(self, ratings: Ratings, channels: Channels) -> None:
        self._ratings = ratings
        self._directory = PlayerDirectory(channels)
        self._visibility = Visibility(GameLog(ratings.store))
        self._listed: TTLCache[str, bool] = TTLCache(PLAYER_CACHE_SIZE, PLAYER_CACHE_SECONDS)

    async def GetLeaderboard(
        self, request: pb.GetLeaderboardRequest, context: object
    ) -> pb.GetLeaderboardResponse:
        table, end = await self._ratings.table(request.title), request.after + request.limit
        best = await self._best(table.ranked(), end + 1)
        board = pb.Leaderboard(has_more=end < len(best))
        for rank, player in table.ranks_of(best)[request.after : end]:
            games = len(table.histories.get(player, ()))
            board.players.add(rank=rank, player=player, rating=table.rating(player), games=games)
        names = await self._directory.names([line.player for line in board.players])
        for line in board.players:
            line.name = names.get(line.player, "")
        return pb.GetLeaderboardResponse(leaderboard=board)

    async def GetHistory(self, request: pb.GetHistoryRequest, context: object) -> pb.GetHistoryResponse:
        table, end = await self._ratings.table(request.title), request.after + request.limit
        player = table.current_id(request.player)
        name = (await self._directory.names([player])).get(player)
        if name is None:
            raise NotFound("no_such_player", "There is no such player.")
        history = pb.History(rating=table.rating(player), name=name)
        items = await self._visible_items(table, player, request.reader, end + 1)
        history.has_more = end < len(items)
        for game, place, rating in items[request.after : end]:
            history.games.add(game=game.game, place=place, finished_at=game.finished_at, rating=rating)
        return pb.GetHistoryResponse(history=history)

    async def _best(self, ranked: Sequence[str], count: int) -> list[str]:
        """Return the first `count` players who are not banned, deleted or merged.

        Only the last thousand are checked afresh with the lobby, so a deep page costs no more than another.
        """
        best: list[str] = []
        start = 0
        while start < len(ranked) and (wanted := count - len(best)):
            distant = min(wanted, len(ranked) - start) - PLAYERS_PER_CALL
            players = ranked[start : start + min(PLAYERS_PER_CALL, distant if distant > 0 else wanted)]
            listed = {each: self._listed.get(each) if distant > 0 else None for each in players}
            if unknown := [each for each in players if listed[each] is None]:
                found = await self._directory.statuses(unknown)
                # A table may be rated under a guest's id just after the guest's merge.
                for guest, account in found.merged_into.items():
                    await self._ratings.merge(guest, account)
                gone = {*found.banned_or_deleted, *found.merged_into}
                for each in unknown:
                    listed[each] = self._listed[each] = each not in gone
            best += filter(listed.get, players)
            start += len(players)
        return best

    async def _visible_items(
        self, table: RatingTable, player: str, reader: str, count: int
    ) -> list[HistoryItem]:
        """Return the games that the reader may see, latest first, stopping once there are `count`."""

        async def visible(item: HistoryItem) -> bool:
            played = any(table.current_id(each.player) == reader for each in item.game.finishers)
            return played or await self._visibility.allows(item.game.game, reader)

        items = table.histories.get(player, [])[::-1]
        shown: list[HistoryItem] = []
        for start in range(0, len(items), GAMES_PER_BATCH):
            batch = items[start : start + GAMES_PER_BATCH]
            verdicts = await asyncio.gather(*map(visible, batch))
            shown += (item for item, allowed in zip(batch, verdicts, strict=True) if allowed)
            if len(shown) >= count:
                break
        return shown
