"""Notifies players that their game was restored from a backup. Every step is idempotent."""

from contextlib import suppress

from google.protobuf.timestamp_pb2 import Timestamp

from roundhouse_eventstore.feeds import Feeds
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_eventstore.streams.store import VersionConflict, translate_redis_errors
from roundhouse_eventstore.uptime import RESTORED, last_restore
from roundhouse_kernel.errors import NotFound
from roundhouse_notices.rules.notice_texts import restored_notice
from roundhouse_proto.api.v1.feed_pb2 import Notice
from roundhouse_proto.log.v1.log_pb2 import Entry, PlatformEvent, Restored


async def notify_restored(log: GameLog, feeds: Feeds, stream: Stream) -> None:
    """Consumes the `restored_notice` due set, to which a restore adds every game in progress."""
    store = log.store
    with translate_redis_errors():
        if await store.redis.exists(store.keys.restoring):
            return
        restored_at = await last_restore(store)
        with suppress(NotFound):
            record = await log.record(stream.id)
            version = await _log_restore(log, record.id, restored_at)
            notice = _notice(record, version, restored_at)
            for player in sorted({seat.player for seat in record.seats} - {""}):
                await feeds.append(player, [notice], int(restored_at))
        await store.redis.zrem(store.keys.due(stream.partition, RESTORED), str(stream))


async def _log_restore(log: GameLog, game: str, restored_at: float) -> int:
    """Append an entry that explains why the clocks are held. A game without clocks stays unchanged."""
    receipt = Receipt.of("restore", repr(restored_at), Restored())
    while (record := await log.record(game)).clocks and not record.over:
        with suppress(VersionConflict):
            entry = Entry(platform_events=[PlatformEvent(restored=Restored())])
            return (await log.append(record, [entry], receipt)).version
    return record.version


def _notice(record: GameRecord, version: int, restored_at: float) -> Notice:
    notice = restored_notice(record.created.title)
    notice.game, notice.game_version, notice.tournament = record.id, version, record.created.tournament
    notice.time = Timestamp(seconds=int(restored_at)).ToJsonString()
    return notice
