"""Reads and appends to games' streams, and works out which services each append must notify."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from roundhouse_eventstore.games.clocks import Clocks
from roundhouse_eventstore.games.grace_periods import downtime
from roundhouse_eventstore.games.index_keys import LISTS, index_keys
from roundhouse_eventstore.games.notifications import NOTICES, notifications
from roundhouse_eventstore.games.record import CLOCKS, PARKED, GameRecord
from roundhouse_eventstore.games.results import judge
from roundhouse_eventstore.keys import GAME, Stream
from roundhouse_eventstore.streams.cache import FoldCache
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_eventstore.streams.store import EventStore, Head, StreamEntry, entry_id
from roundhouse_kernel.errors import NotFound
from roundhouse_kernel.time_spans import cut_to
from roundhouse_proto.log.v1.log_pb2 import Batch, Entry, GameCreated, GameStarted, PlatformEvent
from roundhouse_runtime.scheduling.time_slicing import SlicedJob

RECORD_CACHE_SIZE = 10_000
MAX_UNSLICED_ENTRIES = 16
"""An append of more entries, such as an import, yields to other calls as it goes."""
DEFAULT_PAGE_SIZE = 200
MAX_PAGE_SIZE = 1000
"""In versions, for a page of a game's history."""


class GameAppendResult(NamedTuple):
    version: int
    record: GameRecord | None
    """None for a repeated request: nothing was written, and `version` is the first request's."""


def game_stream(game: str) -> Stream:
    return Stream(GAME, game)


def unknown_game() -> NotFound:
    return NotFound("unknown_game", "There is no such game.")


class GameLog:
    def __init__(self, store: EventStore) -> None:
        self.store = store
        self._records = FoldCache(store, _fold, RECORD_CACHE_SIZE)

    async def record(self, game: str) -> GameRecord:
        """The game as it is now, in one round trip. Raises NotFound."""
        record = await self._records.get(game_stream(game))
        if record is None:
            raise unknown_game()
        return record

    async def entries(self, game: str, after: int = 0, count: int | None = None) -> list[Entry]:
        """The entries that follow a version, with their secrets."""
        return [Entry.FromString(body) for _, body in await self.store.read(game_stream(game), after, count)]

    async def version_of_receipt(self, game: str, receipt: Receipt | None) -> int | None:
        """The version that this request made, if it was carried out before. Refuses a reused key."""
        return await self.store.version_of_receipt(game_stream(game), receipt)

    async def create(
        self, game: str, created: GameCreated, batches: Sequence[Batch] = (), receipt: Receipt | None = None
    ) -> GameAppendResult:
        """Stores a new game atomically. With batches it has started, and without it waits for its players."""
        first = Entry(player=created.creator, platform_events=[PlatformEvent(game_created=created)])
        if batches:
            first.platform_events.add(game_started=GameStarted())
            first.batch.CopyFrom(batches[0])
        return await self.append(
            GameRecord(game), [first, *(Entry(batch=batch) for batch in batches[1:])], receipt
        )

    async def append(
        self, record: GameRecord, entries: Sequence[Entry], receipt: Receipt | None = None
    ) -> GameAppendResult:
        """Timestamps and stores the entries, and notifies the services that have work.

        Raises VersionConflict if the record is out of date.
        """
        if record.clocks and record.clocks.running:
            await self._credit_outages(record.clocks, record.created.title, entries[0])
        after, only_play, ids = record, True, []
        job = SlicedJob() if len(entries) > MAX_UNSLICED_ENTRIES else None
        for version, entry in enumerate(entries, record.version + 1):
            if job:
                await job.pause()
            changes_play = entry.HasField("batch") and not entry.batch.aside
            entry.play_version = version if changes_play else after.play_version
            entry.time.seconds, entry.time.nanos = divmod(time.time_ns() // 1000 * 1000, 10**9)
            for event in entry.platform_events:
                if event.HasField("rewound"):
                    event.rewound.every_clock = True
            ids.append(entry_id())
            before, after = after, after.after(entry, Head(version, ids[-1]))
            if after.finished and not before.finished:
                entry.verdict.CopyFrom(judge(before, entry, after))
                after = after._replace(verdict=entry.verdict)
            only_play = only_play and not entry.platform_events
        waits_for = after.waits_for
        notify, clear_due = set(waits_for), set(record.waits_for)
        if not (only_play and after.finished == record.finished) and index_keys(after) != index_keys(record):
            notify.add(LISTS)
        entries[-1].ClearField("tidings")
        if owed := notifications(record, after):
            entries[-1].tidings.extend(owed)
            notify.add(NOTICES)
        if record.clocks:
            clear_due.add(CLOCKS)
        if record.parked:
            clear_due.add(PARKED)
        version, head = await self.store.append(
            game_stream(record.id),
            entries,
            ids=ids,
            after=record.head,
            receipt=receipt,
            notify=notify,
            clear_due=clear_due - waits_for,
            alarm=after.alarm,
        )
        return GameAppendResult(version, after if head else None)

    async def _credit_outages(self, clocks: Clocks, title: str, entry: Entry) -> None:
        """Records outages in the entry, which would otherwise charge running clocks for that time."""
        down = await downtime(self.store, title, clocks, now := time.time())
        grace_periods = cut_to(down.grace_periods, clocks.since, now)
        for outage in sorted([*down.outages, *grace_periods], reverse=True):
            credit = PlatformEvent()
            credit.outage_credited.respite = outage in grace_periods
            credit.outage_credited.start.FromNanoseconds(round(outage.start * 1e9))
            credit.outage_credited.end.FromNanoseconds(round(outage.end * 1e9))
            entry.platform_events.insert(0, credit)


def _fold(stream: Stream, record: GameRecord | None, entries: Sequence[StreamEntry]) -> GameRecord:
    return (record or GameRecord(stream.id)).caught_up(entries)
