"""Finds every game that names a player, including games that are not indexed yet."""

from collections.abc import AsyncIterator

from roundhouse_eventstore.games.index_keys import LISTS, games_of
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.keys import PARTITIONS, Stream
from roundhouse_eventstore.streams.store import translate_redis_errors
from roundhouse_lobby.service.index import GameIndex, game_at

PAGE = 200
MAX_BACKLOG = 64
"""Unindexed games per partition. There are more only while the index is being rebuilt."""


class PlayerGames:
    """Results may include other players' games, so callers must check each record."""

    def __init__(self, log: GameLog) -> None:
        self._index = GameIndex(log)
        self._redis = log.store.redis
        self._keys = log.store.keys

    async def is_complete(self) -> bool:
        """Return False while the index is being rebuilt, when results may be missing games."""
        return all(len(games) < MAX_BACKLOG for games in await self._backlog())

    async def unarchived(self, player: str) -> AsyncIterator[str]:
        # Read the backlog first, so that a game indexed in between is found twice rather than missed.
        games = [game for games in await self._backlog() for game in games]
        index_key = games_of(player)
        pipeline = self._redis.pipeline(transaction=False)
        for partition in range(PARTITIONS):
            pipeline.zrangebylex(self._keys.list_index(partition), f"({index_key} ", f"({index_key} ~")
        with translate_redis_errors():
            members = [member.decode() for found in await pipeline.execute() for member in found]
        for game in (*games, *(game_at(member.removeprefix(f"{index_key} ")) for member in members)):
            yield game

    async def every(self, player: str) -> AsyncIterator[str]:
        async for game in self.unarchived(player):
            yield game
        after = ""
        while places := await self._index.places(games_of(player), after, PAGE):
            for after in places:
                yield game_at(after)

    async def _backlog(self) -> list[list[str]]:
        pipeline = self._redis.pipeline(transaction=False)
        for partition in range(PARTITIONS):
            pipeline.zrange(self._keys.due(partition, LISTS), 0, MAX_BACKLOG - 1)
        with translate_redis_errors():
            return [[Stream.parse(name).id for name in found] for found in await pipeline.execute()]
