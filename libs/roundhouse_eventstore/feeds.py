"""Players' feeds: streams of notices, of which only the newest are kept."""

from collections.abc import Sequence
from typing import Any

from roundhouse_eventstore.formats import FORMAT
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import REDELIVERY_MS, EventStore, entry_id
from roundhouse_proto.api.v1.feed_pb2 import NOTICE_KIND_RESTORED, Notice

DELIVERIES = "deliveries"
"""The inbox that gets a feed's name when it grows, if `Keys.subscription` exists for its player."""
MAX_FEED_LENGTH = 500
DEDUPLICATION_SECONDS = 30 * 86_400
"""How long a feed recognises a repeated notice. Repeats follow a crash, as soon as the service is back."""
RESTORE_EPOCH = 1_750_000_000
"""A restore removes versions that readers have seen, so its notice skips past all of them.

That notice's version is the seconds since this moment, which also exceeds any from an earlier restore.
"""

_ERASE = "redis.call('SADD', KEYS[2], ARGV[1]) redis.call('DEL', KEYS[1])"


def feed_stream(player: str) -> Stream:
    """A feed shares a hash slot with its player's account. Feeds are trimmed, so length is not version."""
    return Stream("feed", player)


class Feeds:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._append = store.backend.load_script("feed.lua")
        self._erase = store.redis.register_script(_ERASE)

    async def append(self, player: str, notices: Sequence[Notice], restored_at: int = 0) -> None:
        """Numbers and stores one game's notices, in order. Pass all of a `game_version` in one call.

        Safe to repeat: notices up to the last `game_version` that the feed has seen are skipped. A restore's
        notices are not in the game's log, so they are deduplicated separately for each restore.
        """
        stream, keys = feed_stream(player), self._store.keys
        touched = [
            keys.entries(stream),
            keys.feed_cursor(player, f"{notices[0].game}:{restored_at}" if restored_at else notices[0].game),
            keys.erased_feeds(stream.partition),
            keys.subscription(player),
            keys.inbox(stream.partition, DELIVERIES),
            keys.due(stream.partition, DELIVERIES),
        ]
        values: list[Any] = [
            str(stream),
            player,
            FORMAT,
            keys.append_channel,
            MAX_FEED_LENGTH,
            DEDUPLICATION_SECONDS,
            REDELIVERY_MS,
        ]
        for notice in notices:
            values += notice.game_version, entry_id(), notice.SerializeToString()
        if restored_at:
            values.append(restored_at - RESTORE_EPOCH)
        await self._store.durably(self._append, touched, values)

    async def read(self, player: str, after: int = 0, count: int | None = None) -> list[Notice]:
        """The notices that follow a version. The first says how many before it are no longer kept."""
        notices = []
        for head, body in await self._store.read(feed_stream(player), after, count):
            notice = Notice.FromString(body)
            notice.version, notice.missed, after = head.version, head.version - after - 1, head.version
            if notice.kind == NOTICE_KIND_RESTORED:
                notice.missed = 0
            notices.append(notice)
        return notices

    async def version(self, player: str) -> int:
        """The version of the newest notice, or 0."""
        return (await self._store.head(feed_stream(player))).version

    async def erase(self, player: str) -> None:
        """Deletes a feed permanently. The player's games may go on, but add no more notices."""
        stream, keys = feed_stream(player), self._store.keys
        touched = [keys.entries(stream), keys.erased_feeds(stream.partition)]
        await self._store.durably(self._erase, touched, [player])
