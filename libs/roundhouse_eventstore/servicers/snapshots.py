"""Games folded with a title's rules."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from roundhouse_eventstore.games.limits import MAX_GAME_VERSIONS, UNDOS_AND_VOTES, game_too_long
from roundhouse_eventstore.games.log import GameAppendResult, GameLog, game_stream, unknown_game
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.games.undo import rewound_to
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.quotas import Quotas
from roundhouse_eventstore.servicers.checkpoints import SPACING, Checkpoints
from roundhouse_eventstore.streams.cache import FoldCache
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_eventstore.streams.store import Head, StreamEntry
from roundhouse_kernel.batches import wrong_title
from roundhouse_kernel.errors import NotFound
from roundhouse_kernel.rules import Batch, Fold, S, Standing
from roundhouse_kernel.wire import read_events, write_batch
from roundhouse_proto.log.v1.log_pb2 import Entry, PlatformEvent
from roundhouse_runtime.scheduling.time_slicing import KeyedLock, SlicedJob
from roundhouse_runtime.settings import Settings

RECENT_VERSIONS = 4
"""A read at most this many versions behind the latest counts as live play."""


class Snapshot(NamedTuple, Generic[S]):
    """A game at one version. The state is shared, so rules that play on must get a copy."""

    record: GameRecord
    state: S


class Snapshots(Generic[S]):
    def __init__(
        self,
        log: GameLog,
        fold: Fold[S],
        size: int = Settings.model_fields["cached_games"].default,
        standings: Callable[[S], Sequence[Standing]] | None = None,
    ) -> None:
        """With `standings`, a game that reaches the limit on its length is scored as it stands."""
        self.log = log
        self.fold = fold
        self.states: Checkpoints[S] = Checkpoints(log.store, lambda _: fold.empty(), fold.copy, self._evolved)
        self.history_lock = KeyedLock()
        """A lock for each game, held during any long read of its past, so that a game gets one job's time."""
        self._records = Checkpoints(
            log.store, GameRecord, lambda record: record, GameRecord.after, with_undone=True
        )
        self._standings = standings
        self._quotas = Quotas(log.store)
        self._refolding = KeyedLock()
        # After an undo the cache has only the record, until the state is folded again from a checkpoint.
        self._cache: FoldCache[Snapshot[S] | GameRecord] = FoldCache(log.store, self._caught_up, size)

    async def latest(self, game: str, head_id: bytes = b"") -> Snapshot[S]:
        """A caller that has just read the stream gives its head's id, which may confirm the cache."""
        if head_id and (seen := self.last_seen(game)) and seen.record.head.id == head_id:
            return seen
        found = await self._cache.get(game_stream(game))
        if found is None:
            raise unknown_game()
        if not isinstance(found, GameRecord):
            return found
        async with self._refolding(game):
            snapshot = Snapshot(found, await self.states.at(game, found.version, SlicedJob(urgent=True)))
        self._cache.put(game_stream(game), found.head, snapshot)
        return snapshot

    def last_seen(self, game: str) -> Snapshot[S] | None:
        """The cached snapshot, without a read. Only a successful append proves that it was current."""
        found = self._cache.peek(game_stream(game))
        return None if isinstance(found, GameRecord) else found

    async def at(self, latest: GameRecord, version: int) -> Snapshot[S]:
        """The game at a past version. This work yields to live play."""
        if not 1 <= version <= latest.version:
            raise NotFound(
                "unknown_version",
                "The game has versions 1 to {current}, and no version {version}.",
                current=latest.version,
                version=version,
            )
        # A bot or a clock that is a move behind must not queue behind other people's analysis.
        if latest.version - version <= RECENT_VERSIONS and not latest.finished:
            async with self._refolding(latest.id):
                return await self._at(latest.id, version, SlicedJob(urgent=True))
        async with self.history_lock(latest.id):
            job = SlicedJob()
            await job.wait_turn()
            return await self._at(latest.id, version, job)

    async def append(
        self,
        record: GameRecord,
        batch: Batch,
        state: S,
        player: str = "",
        receipt: Receipt | None = None,
        causes: Sequence[PlatformEvent] = (),
    ) -> GameAppendResult:
        """Stores a batch, and only then caches the state that it led to. Raises VersionConflict."""
        entries = [Entry(player=player, platform_events=causes or None)]
        write_batch(batch, entries[0].batch)
        if record.version >= MAX_GAME_VERSIONS and batch.turn.seats:
            entries += self._ending_at_limit(state, player)
        if batch.aside and player:
            async with self._quotas.spending(UNDOS_AND_VOTES, player):
                written = await self.log.append(record, entries, receipt)
        else:
            written = await self.log.append(record, entries, receipt)
        if written.record:
            snapshot = Snapshot(written.record, state)
            self._cache.put(game_stream(record.id), written.record.head, snapshot)
            self._keep_checkpoint(record.version, snapshot)
        return written

    def _ending_at_limit(self, state: S, player: str) -> list[Entry]:
        """A service that cannot score the game refuses players, and lets bots play on until another can."""
        if self._standings is None:
            if player:
                raise game_too_long()
            return []
        ending = Entry()
        adjudicated = ending.platform_events.add().adjudicated
        for standing in self._standings(state):
            adjudicated.standings.add(**standing._asdict())
        return [ending]

    async def _at(self, game: str, version: int, job: SlicedJob) -> Snapshot[S]:
        return Snapshot(await self._records.at(game, version, job), await self.states.at(game, version, job))

    def _caught_up(
        self, stream: Stream, known: Snapshot[S] | GameRecord | None, entries: Sequence[StreamEntry]
    ) -> Snapshot[S] | GameRecord:
        parsed = [Entry.FromString(body) for _, body in entries]
        before = known if isinstance(known, GameRecord) else known.record if known else GameRecord(stream.id)
        if not before.turn.step:
            self._require_own_title(parsed)
        record = before
        for stored, entry in zip(entries, parsed, strict=True):
            record = record.after(entry, stored.head)
        if isinstance(known, GameRecord) or any(
            rewound_to(entry) for entry in parsed if entry.platform_events
        ):
            return record
        state = self.fold.copy(known.state) if known else self.fold.empty()
        for stored, entry in zip(entries, parsed, strict=True):
            self._evolved(state, entry, stored.head)
        snapshot = Snapshot(record, state)
        self._keep_checkpoint(before.version, snapshot)
        return snapshot

    def _evolved(self, state: S, entry: Entry, head: Head) -> S:
        for event in read_events(entry.batch.events[:]):
            self.fold.evolve(state, event)
        return state

    def _keep_checkpoint(self, version_before: int, game: Snapshot[S]) -> None:
        record = game.record
        if record.version // SPACING > version_before // SPACING:
            self._records.keep(record.id, record.head, record)
            self.states.keep(record.id, record.head, game.state)

    def _require_own_title(self, entries: Sequence[Entry]) -> None:
        """Refuses another title's game. Moves are routed by their kind, whichever game they name."""
        titles = (event.WhichOneof("title") for entry in entries for event in entry.batch.events)
        ours = self.fold.envelope_field
        if ours and next(filter(None, titles), ours) != ours:
            raise wrong_title()
