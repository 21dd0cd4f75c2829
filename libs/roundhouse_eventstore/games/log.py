"""Reads and appends to games' streams, and works out which services each append must notify."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from roundhouse_eventstore.games.clocks import Clocks
from roundhouse_eventstore.games.grace_periods import downtime
from roundhouse_eventstore.games.index_keys import LISTS, index_keys
from roundhouse_eventstore.games.notifications import NOTICES, notifications
from roundhouse_eventstore.games.record import CLOCKS, PARKED, Record
from roundhouse_eventstore.games.results import judge
from roundhouse_eventstore.games.time_spans import cut_to
from roundhouse_eventstore.keys import GAME, Stream
from roundhouse_eventstore.streams.cache import FoldCache
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_eventstore.streams.store import Head, Store, Stored, entry_id
from roundhouse_kernel.errors import NotFound
from roundhouse_proto.log.v1.log_pb2 import Batch, Entry, GameCreated, GameStarted, PlatformEvent
from roundhouse_runtime.scheduling.time_slicing import SlicedJob

KEPT_RECORDS = 10_000
MAX_UNSLICED_ENTRIES = 16
"""An append of more entries, such as an import, yields to other calls as it goes."""
USUAL_PAGE = 200
LONGEST_PAGE = 1000
"""In versions, for a page of a game's history."""


class Written(NamedTuple):
    version: int
    record: Record | None
    """None for a repeated request: nothing was written, and `version` is the first request's."""


def game_stream(game: str) -> Stream:
    return Stream(GAME, game)


def unknown_game() -> NotFound:
    return NotFound("unknown_game", "There is no such game.")


class GameLog:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._records = FoldCache(store, _fold, KEPT_RECORDS)

    async def record(self, game: str) -> Record:
        """The game as it is now, in one round trip. Raises NotFound."""
        record = await self._records.get(game_stream(game))
        if record is None:
            raise unknown_game()
        return record

    async def entries(self, game: str, after: int = 0, count: int | None = None) -> list[Entry]:
        """The entries that follow a version, with their secrets."""
        return [Entry.FromString(body) for _, body in await self.store.read(game_stream(game), after, count)]

    async def recall(self, game: str, receipt: Receipt | None) -> int | None:
        """The version that this request made, if it was carried out before. Refuses a reused key."""
        return await self.store.recall(game_stream(game), receipt)

    async def create(
        self, game: str, created: GameCreated, batches: Sequence[Batch] = (), receipt: Receipt | None = None
    ) -> Written:
        """Stores a new game atomically. With batches it has started, and without it waits for its players."""
        first = Entry(player=created.creator, platform_events=[PlatformEvent(game_created=created)])
        if batches:
            first.platform_events.add(game_started=GameStarted())
            first.batch.CopyFrom(batches[0])
        return await self.append(
            Record(game), [first, *(Entry(batch=batch) for batch in batches[1:])], receipt
        )

    async def append(
        self, record: Record, entries: Sequence[Entry], receipt: Receipt | None = None
    ) -> Written:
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
        wake, relieve = set(waits_for), set(record.waits_for)
        if not (only_play and after.finished == record.finished) and index_keys(after) != index_keys(record):
            wake.add(LISTS)
        entries[-1].ClearField("tidings")
        if owed := notifications(record, after):
            entries[-1].tidings.extend(owed)
            wake.add(NOTICES)
        if record.clocks:
            relieve.add(CLOCKS)
        if record.parked:
            relieve.add(PARKED)
        version, head = await self.store.append(
            game_stream(record.id),
            entries,
            ids=ids,
            after=record.head,
            receipt=receipt,
            wake=wake,
            relieve=relieve - waits_for,
            alarm=after.alarm,
        )
        return Written(version, after if head else None)

    async def _credit_outages(self, clocks: Clocks, title: str, entry: Entry) -> None:
        """Records outages in the entry, which would otherwise charge running clocks for that time."""
        down = await downtime(self.store, title, clocks, now := time.time())
        respites = cut_to(down.respites, clocks.since, now)
        for outage in sorted([*down.outages, *respites], reverse=True):
            credit = PlatformEvent()
            credit.outage_credited.respite = outage in respites
            credit.outage_credited.start.FromNanoseconds(round(outage.start * 1e9))
            credit.outage_credited.end.FromNanoseconds(round(outage.end * 1e9))
            entry.platform_events.insert(0, credit)


def _fold(stream: Stream, record: Record | None, entries: Sequence[Stored]) -> Record:
    return (record or Record(stream.id)).caught_up(entries)
