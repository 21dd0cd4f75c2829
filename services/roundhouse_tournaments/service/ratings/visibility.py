"""Decides which games of a rating history a reader may see."""

from cachetools import LRUCache

from roundhouse_eventstore.archive.games import GameLost
from roundhouse_eventstore.games.access import may_see
from roundhouse_eventstore.games.log import GameLog

GAME_CACHE_SIZE = 100_000


class Visibility:
    """Reads the games' own logs, as the ratings' stream does not say which games are private."""

    def __init__(self, games: GameLog) -> None:
        self._games = games
        self._public: LRUCache[str, bool] = LRUCache(GAME_CACHE_SIZE)

    async def allows(self, game: str, reader: str) -> bool:
        """`reader` is empty if anonymous. A lost game is hidden, as it may have been private."""
        try:
            return self._public.get(game) or await self._look_up(game, reader)
        except GameLost:
            return False

    async def _look_up(self, game: str, reader: str) -> bool:
        # The first entry usually decides, which saves reading the whole game from the archive.
        first = await self._games.entries(game, count=1)
        events = (event for entry in first for event in entry.platform_events)
        created = next((event.game_created for event in events if event.HasField("game_created")), None)
        if created is None or (created.private and not reader):
            return False
        hidden = created.private or created.embargoed
        if hidden and not may_see(record := await self._games.record(game), ""):
            return may_see(record, reader)
        self._public[game] = True
        return True
