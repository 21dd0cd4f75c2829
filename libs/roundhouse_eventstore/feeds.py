"""Players' feeds: streams of notices, of which only the newest are kept."""

from collections.abc import Sequence
from typing import Any

from roundhouse_eventstore.formats import FORMAT
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import GRACE_MS, Store, entry_id
from roundhouse_proto.api.v1.feed_pb2 import NOTICE_KIND_RESTORED, Notice

DELIVERIES = "deliveries"
"""The inbox that is woken with a feed's name as it grows, if `Keys.outlets` exists for its player."""
KEPT_NOTICES = 500
REMEMBERED_SECONDS = 30 * 86_400
"""For how long a feed knows a repeat. One comes only after a crash, as soon as the service is back."""
RESTORE_EPOCH = 1_750_000_000
"""A restore takes versions away that readers have seen, so its notice jumps past them all.

Its version is the seconds since this moment, which is also past any that an earlier restore led to.
"""

_ERASE = "redis.call('SADD', KEYS[2], ARGV[1]) redis.call('DEL', KEYS[1])"


def feed_stream(player: str) -> Stream:
    """It shares a hash slot with the player's account. As it is trimmed, its length is not its version."""
    return Stream("feed", player)


class Feeds:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._append = store.backend.load_script("feed.lua")
        self._erase = store.redis.register_script(_ERASE)

    async def append(self, player: str, notices: Sequence[Notice], restored_at: int = 0) -> None:
        """Number and store notices of one game, in order, with all of a `game_version` in the same call.

        Safe to repeat: those up to the last `game_version` that the feed has had are passed over.
        Notices of a restore come from outside the game's log, and repeat only those of the same restore.
        """
        stream, keys = feed_stream(player), self._store.keys
        touched = [
            keys.entries(stream),
            keys.told(player, f"{notices[0].game}:{restored_at}" if restored_at else notices[0].game),
            keys.erased_feeds(stream.partition),
            keys.outlets(player),
            keys.inbox(stream.partition, DELIVERIES),
            keys.due(stream.partition, DELIVERIES),
        ]
        values: list[Any] = [
            str(stream),
            player,
            FORMAT,
            keys.appended,
            KEPT_NOTICES,
            REMEMBERED_SECONDS,
            GRACE_MS,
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
        """That of the newest notice, or 0."""
        return (await self._store.head(feed_stream(player))).version

    async def erase(self, player: str) -> None:
        """For good: the player's games may go on, but the feed takes nothing more."""
        stream, keys = feed_stream(player), self._store.keys
        touched = [keys.entries(stream), keys.erased_feeds(stream.partition)]
        await self._store.durably(self._erase, touched, [player])
