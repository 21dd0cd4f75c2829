"""Moves finished games to the archive. Every step is idempotent and safe to run on several replicas."""

import asyncio
import time

from roundhouse_eventstore.archive import ArchivedGame
from roundhouse_eventstore.archive.transfers import PendingWork
from roundhouse_eventstore.games.index_keys import LISTS, index_keys
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.games.notifications import NOTICES
from roundhouse_eventstore.games.record import TOURNAMENTS, GameRecord
from roundhouse_eventstore.keys import ARCHIVE, PROGRAMME, PROGRAMMES, Stream, streams_of
from roundhouse_eventstore.streams.inbox import Inbox, repeat
from roundhouse_eventstore.streams.store import translate_redis_errors
from roundhouse_kernel.errors import NotFound, Unavailable
from roundhouse_lobby.service.index import position_of
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_runtime.tasks import run_together

MAX_CONCURRENT = 2
"""Games archived at once. This leaves some of the archive's connections for readers."""
RETRY_SECONDS = 2.0


class Archiver:
    def __init__(self, log: GameLog, after_seconds: float) -> None:
        self._log = log
        self._store = log.store
        self._transfers = log.store.transfers
        self._after_seconds = after_seconds
        self._slots = asyncio.Semaphore(MAX_CONCURRENT)

    async def run(self) -> None:
        """Run until cancelled. Without an archive, games stay due until one is configured."""
        if self._store.archive is None:
            await asyncio.Event().wait()
        await run_together(
            Inbox(self._store, ARCHIVE, self._handle).run_alarms(), repeat(self.mark_all, RETRY_SECONDS)
        )

    async def archive_if_due(self, game: str) -> bool:
        """Archive the game if it is due, and return whether it left Redis."""
        archive = self._transfers.archive
        # Read the edition before copying, so that an older copy can never replace a newer one.
        edition: int | None = await archive.edition(game)
        try:
            record = await self._log.record(game)
        except NotFound:
            await self._store.dismiss(game_stream(game), 0, ARCHIVE)
            return False
        with translate_redis_errors():
            copy = await self._copy(record)
            if copy is None:
                return False
            archive_at = await self._archive_time(record, copy)
            is_due = archive_at is not None and archive_at <= time.time()
            # A game that stays in Redis refreshes any earlier copy, which may hold an erased player's text.
            if (is_due or edition) and not (edition := await archive.put(copy, edition or 0)):
                return False
            if is_due and edition:
                return await self._transfers.release(copy, edition, _pending_work(copy))
            await self._transfers.postpone(copy, archive_at)
            return False

    async def mark_all(self) -> None:
        """Record in a fresh Redis which games the archive holds. An interrupted run starts over."""
        with translate_redis_errors():
            if not await self._store.redis.exists(self._store.keys.tombstones_complete):
                async for game, edition in self._transfers.archive.editions():
                    await self._transfers.put_tombstone(game, edition)
                await self._store.redis.set(self._store.keys.tombstones_complete, 1)

    async def _handle(self, stream: Stream) -> None:
        async with self._slots:
            try:
                await self.archive_if_due(stream.id)
            except Unavailable:
                # Back off, or every due game would be retried twice a second during an outage.
                await asyncio.sleep(RETRY_SECONDS)

    async def _copy(self, record: GameRecord) -> ArchivedGame | None:
        """Return None if the game was archived or appended to since the record was read."""
        # A deposed master still answers reads, and its stale copy must not replace a newer one.
        streams = await self._transfers.copy(streams_of(record.id, len(record.seats)), durably=True)
        if not streams:
            await self._store.dismiss(game_stream(record.id), 0, ARCHIVE)
        if not streams or streams[0].entries[-1].id != record.head.id:
            return None
        place = position_of(record.id, Entry.FromString(streams[0].entries[0].body))
        return ArchivedGame(
            record.id, streams, dict.fromkeys(index_keys(record) if record.over else (), place)
        )

    async def _archive_time(self, record: GameRecord, copy: ArchivedGame) -> float | None:
        """Return when to archive, or None to wait for the next append, which reschedules the game."""
        if not record.over or record.embargoed:
            return None
        ended = Entry.FromString(copy.streams[0].entries[-1].body).time.ToNanoseconds() / 1e9
        archive_at = ended + self._after_seconds
        for service, stream in _pending_work(copy):
            due = self._store.keys.due(stream.partition, service)
            if await self._store.redis.zscore(due, str(stream)) is not None:
                return max(archive_at, time.time() + RETRY_SECONDS)
        return archive_at


def _pending_work(game: ArchivedGame) -> list[PendingWork]:
    """Return the consumers that may still have work to do on a finished game."""
    return [
        *((service, game_stream(game.id)) for service in (LISTS, NOTICES, TOURNAMENTS)),
        *(
            (PROGRAMMES, each.stream)
            for each in game.streams
            if each.stream.kind == PROGRAMME and each.entries
        ),
    ]
