"""Copies game events to players' notification feeds. Every step is idempotent."""

from collections import defaultdict
from typing import Any

from cachetools import LRUCache

from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.games.log import KEPT_RECORDS, LONGEST_PAGE, GameLog
from roundhouse_eventstore.games.notifications import NOTICES
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import reaching_redis
from roundhouse_notices.rules.lines import worded
from roundhouse_proto.api.v1.feed_pb2 import Notice
from roundhouse_proto.log.v1.log_pb2 import Entry

# A slow replica must not move the cursor back. A game that has grown stays due, and an archived game has no
# cursor.
_ADVANCE = """
local cursor = tonumber(redis.call('HGET', KEYS[1], ARGV[1]) or 0)
if cursor < tonumber(ARGV[2]) and redis.call('EXISTS', KEYS[2]) == 1 then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
end
if redis.call('XLEN', KEYS[2]) <= tonumber(ARGV[2]) then redis.call('ZREM', KEYS[3], ARGV[1]) end
"""


class FanOut:
    def __init__(self, log: GameLog, feeds: Feeds) -> None:
        self._log = log
        self._store = log.store
        self._feeds = feeds
        self._advance = log.store.redis.register_script(_ADVANCE)
        self._headings: LRUCache[str, tuple[str, str]] = LRUCache(KEPT_RECORDS)

    async def wake(self, stream: Stream) -> None:
        """Copy a game's new notifications. The cursor advances only after the feeds have them."""
        keys, partition = self._store.keys, stream.partition
        touched = [keys.announced(partition), keys.entries(stream), keys.due(partition, NOTICES)]
        with reaching_redis():
            cursor: Any = await self._store.redis.hget(touched[0], str(stream))
            if cursor is None and not await self._store.redis.exists(touched[1]):
                # The game was archived, so it has no notifications left.
                await self._store.dismiss(stream, 0, NOTICES)
                return
            version, more = int(cursor or 0), True
            while more:
                entries = await self._log.entries(stream.id, version, LONGEST_PAGE)
                for player, notices in (await self._owed(stream.id, version, entries)).items():
                    await self._feeds.append(player, notices)
                version, more = version + len(entries), len(entries) == LONGEST_PAGE
                await self._advance(touched, [str(stream), version])

    async def _owed(self, game: str, after: int, entries: list[Entry]) -> dict[str, list[Notice]]:
        owed = defaultdict(list)
        for version, entry in enumerate(entries, after + 1):
            for tiding in entry.tidings:
                title, tournament = await self._heading(game)
                notice = worded(tiding.news, title)
                notice.game, notice.game_version, notice.tournament = game, version, tournament
                notice.time = entry.time.ToJsonString()
                owed[tiding.player].append(notice)
        return owed

    async def _heading(self, game: str) -> tuple[str, str]:
        """Return the game's title and tournament."""
        if game not in self._headings:
            [first] = await self._log.entries(game, 0, 1)
            created = first.platform_events[0].game_created
            self._headings[game] = created.title, created.tournament
        return self._headings[game]
