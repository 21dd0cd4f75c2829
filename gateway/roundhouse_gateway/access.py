"""To anyone who may not see it, a game does not exist."""

from cachetools import LRUCache

from roundhouse_eventstore.games.access import is_public, may_see
from roundhouse_eventstore.games.links import is_link_of
from roundhouse_eventstore.games.log import KEPT_RECORDS, GameLog, unknown_game

GAME_PATH = "/v1/games/{id}"
"""Every call at or under this path is checked before its handler runs."""


class Access:
    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._public: LRUCache[str, bool] = LRUCache(KEPT_RECORDS)

    async def require(self, game: str, player: str, link_secret: str = "", *, joining: bool = False) -> None:
        """Refuses a hidden game just as an unknown one. A game known to be public costs no read.

        A link shows its game until the start. After that it can only be told that it comes too late to join.
        """
        if self._public.get(game):
            return
        record = await self._log.record(game)
        if is_public(record):
            self._public[game] = True
        elif not may_see(record, player) and not (
            is_link_of(record, link_secret) and (joining or not record.started)
        ):
            raise unknown_game()
