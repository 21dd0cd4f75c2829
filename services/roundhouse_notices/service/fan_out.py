"""Copies game events to players' notification feeds. Every step is idempotent."""

from collections import defaultdict
from typing import Any

from cachetools import LRUCache

from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.games.log import MAX_PAGE_SIZE, RECORD_CACHE_SIZE, GameLog
from roundhouse_eventstore.games.notifications import NOTICES
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import translate_redis_errors
from roundhouse_notices.rules.notice_texts import notice_for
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
        self._game_info: LRUCache[str, tuple[str, str]] = LRUCache(RECORD_CACHE_SIZE)

    async def notify(self, stream: Stream) -> None:
        """Copy a game's new notifications. The cursor advances only after the feeds have them."""
        keys, partition = self._store.keys, stream.partition
        script_keys = [keys.notified_versions(partition), keys.entries(stream), keys.due(partition, NOTICES)]
        with translate_redis_errors():
            cursor: Any = await self._store.redis.hget(script_keys[0], str(stream))
            if cursor is None and not await self._store.redis.exists(script_keys[1]):
                # The game was archived, so it has no notifications left.
                await self._store.dismiss(stream, 0, NOTICES)
                return
            version, more = int(cursor or 0), True
            while more:
                entries = await self._log.entries(stream.id, version, MAX_PAGE_SIZE)
                for player, notices in (await self._notices_by_player(stream.id, version, entries)).items():
                    await self._feeds.append(player, notices)
                version, more = version + len(entries), len(entries) == MAX_PAGE_SIZE
                await self._advance(script_keys, [str(stream), version])

    async def _notices_by_player(
        self, game: str, after: int, entries: list[Entry]
    ) -> dict[str, list[Notice]]:
        notices = defaultdict(list)
        for version, entry in enumerate(entries, after + 1):
            for notification in entry.tidings:
                title, tournament = await self._title_and_tournament(game)
                notice = notice_for(notification.news, title)
                notice.game, notice.game_version, notice.tournament = game, version, tournament
                notice.time = entry.time.ToJsonString()
                notices[notification.player].append(notice)
        return notices

    async def _title_and_tournament(self, game: str) -> tuple[str, str]:
        if game not in self._game_info:
            [first] = await self._log.entries(game, 0, 1)
            created = first.platform_events[0].game_created
            self._game_info[game] = created.title, created.tournament
        return self._game_info[game]
