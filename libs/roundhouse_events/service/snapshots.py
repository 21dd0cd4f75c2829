"""Games folded with a title's rules."""

import asyncio
from collections.abc import Sequence
from typing import Generic, NamedTuple

from roundhouse_events.errors import NotFound
from roundhouse_events.log.cache import FoldCache, StartOver
from roundhouse_events.log.games import GameLog, Written, game_stream, unknown_game
from roundhouse_events.log.keys import Stream
from roundhouse_events.log.receipts import Receipt
from roundhouse_events.log.record import Record
from roundhouse_events.log.store import Stored
from roundhouse_events.log.undo import in_force, rewound_to
from roundhouse_events.play.batches import wrong_title
from roundhouse_events.play.rules import Batch, Fold, S
from roundhouse_events.settings import Settings
from roundhouse_events.wire import read_events, write_batch
from roundhouse_proto.log.v1.log_pb2 import Entry, PlatformEvent


class Snapshot(NamedTuple, Generic[S]):
    """A game at one version. The state is shared and never changed: rules that play on get a copy."""

    record: Record
    state: S


class Snapshots(Generic[S]):
    def __init__(self, log: GameLog, fold: Fold[S], size: int = Settings.cached_games) -> None:
        self.log = log
        self.fold = fold
        self._cache: FoldCache[Snapshot[S]] = FoldCache(log.store, self._caught_up, size)

    async def latest(self, game: str) -> Snapshot[S]:
        snapshot = await self._cache.get(game_stream(game))
        if snapshot is None:
            raise unknown_game()
        return snapshot

    def last_seen(self, game: str) -> Snapshot[S] | None:
        """Costs no read, and may be out of date: only an append that succeeds shows that it was not."""
        return self._cache.peek(game_stream(game))

    async def at(self, latest: Record, version: int) -> Snapshot[S]:
        """Folded from the start, off the event loop."""
        if not 1 <= version <= latest.version:
            raise NotFound(
                "unknown_version",
                "The game has versions 1 to {current}, and no version {version}.",
                current=latest.version,
                version=version,
            )
        stream = game_stream(latest.id)
        entries = await self.log.store.read(stream, count=version)
        return await asyncio.to_thread(self._caught_up, stream, None, entries)

    async def append(
        self,
        record: Record,
        batch: Batch,
        state: S,
        player: str = "",
        receipt: Receipt | None = None,
        causes: Sequence[PlatformEvent] = (),
    ) -> Written:
        """Store a batch, and only then keep the state that it led to. Raises Behind."""
        entry = Entry(player=player, platform_events=causes or None)
        write_batch(batch, entry.batch)
        written = await self.log.append(record, [entry], receipt)
        if written.record:
            self._cache.put(game_stream(record.id), written.record.head, Snapshot(written.record, state))
        return written

    def _caught_up(self, stream: Stream, known: Snapshot[S] | None, entries: Sequence[Stored]) -> Snapshot[S]:
        news = [Entry.FromString(body) for _, body in entries]
        if known and any(rewound_to(entry) for entry in news if entry.platform_events):
            raise StartOver
        if not (known and known.record.turn.step):
            self._require_own_title(news)
        record = known.record if known else Record(stream.id)
        state = self.fold.copy(known.state) if known else self.fold.empty()
        for stored, entry in zip(entries, news, strict=True):
            record = record.after(entry, stored.head)
        for entry in news if known else in_force(news).values():
            for event in read_events(entry.batch.events[:]):
                self.fold.evolve(state, event)
        return Snapshot(record, state)

    def _require_own_title(self, entries: Sequence[Entry]) -> None:
        """A move goes to the service that decides its kind, whichever game it names."""
        titles = (event.WhichOneof("title") for entry in entries for event in entry.batch.events)
        ours = self.fold.envelope_field
        if ours and next(filter(None, titles), ours) != ours:
            raise wrong_title()
