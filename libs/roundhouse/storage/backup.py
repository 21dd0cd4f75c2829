"""Writes a backup while play goes on.

Streams are copied one after another, so the order matters: whatever refers to a stream is copied before that
stream. The copy of a tournament, a feed or a cursor is then never ahead of the copy of a game.
"""

import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

from roundhouse.local.errors import CannotRun
from roundhouse.storage.archived_games import latest_copy, pages_of, tombstones
from roundhouse.storage.backup_file import writing
from roundhouse.storage.key_policies import KINDS, BackupPolicy, kind_of
from roundhouse.storage.key_scan import PAGE, DiskSet, paged, scan, stream_at
from roundhouse_eventstore.formats import require_known
from roundhouse_eventstore.keys import Stream, tournament_stream
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_eventstore.uptime import uptime_keys
from roundhouse_proto.backup.v1 import backup_pb2
from roundhouse_proto.backup.v1.backup_pb2 import Field, KeyPage, Record, StoredEntry, StreamPage
from roundhouse_proto.tournaments.v1.events_pb2 import Event
from roundhouse_tournaments.rules.fold import evolve
from roundhouse_tournaments.rules.state import Tournament

_STAGES = (
    ("feeds:announced", "feeds:told", "outlets"),
    ("log:feed", "log:ratings", "log:programme"),
    ("log:tournament",),
    ("log:game",),
    ("log",),
    ("log:account",),
    ("log:username", "feeds:erased"),
)
"""The kinds of key in copying order. `log` stands for all other streams, and the due sets come last."""
_GAMES, _ACCOUNTS = _STAGES.index(("log:game",)), _STAGES.index(("log:account",))


async def save(store: EventStore, path: Path) -> int:
    """Returns the number of streams saved. Of a game that is known to be lost, only that fact is saved."""
    with translate_redis_errors(), writing(path) as write, DiskSet() as streams:
        await _BackupWriter(store, write, streams).run()
        if not len(streams):
            raise CannotRun(
                f"There is nothing to back up: the store has no stream under {store.keys.prefix}:"
            )
        return len(streams)


class _BackupWriter:
    def __init__(self, store: EventStore, write: Callable[[Record], None], streams: DiskSet) -> None:
        self._store = store
        self._redis: Any = store.redis
        self._write = write
        self._streams = streams
        self._tournaments: dict[str, int] = {}
        self._unpaired: set[str] = set()

    async def run(self) -> None:
        if await self._redis.exists(self._store.keys.restoring):
            raise CannotRun("A restore into this store has not finished. Run it again with the same file.")
        # The uptime is read first, so that restored clocks count all later time as an outage. It is written
        # just before the due sets, so that it is restored before any alarm.
        keys = self._store.keys
        names = [key.removeprefix(f"{keys.prefix}:") for key in reversed(uptime_keys(keys))]
        uptime = [page for name in names async for page in self._key_pages(name)]
        await self._copy_stage(0)
        # A game that leaves Redis after this may have a result that the copy of its tournament lacks.
        with DiskSet() as already_archived:
            async for game, edition in tombstones(self._store):
                already_archived.add(f"{edition} {game}")
            for stage in range(1, len(_STAGES)):
                if stage == _ACCOUNTS:
                    await self._copy_archive(already_archived)
                await self._copy_stage(stage)
        for page in uptime:
            self._write(Record(key=page))
        await self._copy_stage(len(_STAGES))

    async def _copy_stage(self, stage: int) -> None:
        with DiskSet() as names:
            async for name in scan(self._store):
                if _stage_of(name) == stage:
                    names.add(name)
            if stage == _GAMES:
                self._unpaired = await self._tables_paired_since()
            for name in names:
                if kind_of(name) != "log":
                    async for page in self._key_pages(name):
                        self._write(Record(key=page))
                elif (stream := stream_at(name)).game not in self._unpaired:
                    while not await self._copy_stream(stream):
                        continue

    async def _copy_archive(self, already_archived: DiskSet) -> None:
        """Runs after Redis's games were copied, so a game that moves meanwhile is found twice, not missed."""
        lost = {game async for _, game, _ in self._store.losses.games()}
        if self._store.archive:
            unpaired = await self._tables_paired_since()
            async for game, _ in self._store.archive.editions():
                if game not in unpaired and game not in lost:
                    streams, edition = await latest_copy(self._store, game)
                    for copied in streams:
                        for page in pages_of(copied, f"{edition} {game}" in already_archived):
                            self._write(Record(stream=page))
                            self._streams.add(page.name)
        async for game, edition in tombstones(self._store):
            if game in lost and self._store.archive:
                continue
            if not self._store.archive or await self._store.archive.edition(game) < edition:
                raise CannotRun(
                    f"Game {game} was archived, but its latest copy is not at ROUNDHOUSE_ARCHIVE_URL. "
                    "Set that as the platform has it. If it is lost, run `roundhouse accept-loss`."
                )

    async def _copy_stream(self, stream: Stream) -> bool:
        """Copies a stream up to the end of an append. False if it was rewritten or trimmed meanwhile."""
        key, name = self._store.keys.entries(stream), str(stream)
        found = await self._redis.xrange(key, count=PAGE)
        # Written even if the stream is gone, as this page cancels what an earlier attempt wrote.
        self._write(Record(stream=StreamPage(name=name, entries=map(_entry, found))))
        if not found:
            return True
        if len(found) == PAGE:
            head = await self._redis.xrevrange(key, count=1)
            if not head or await self._redis.xrange(key, found[-1][0], found[-1][0]) != found[-1:]:
                return False
            while page := await self._redis.xrange(key, b"(" + found[-1][0], head[0][0], count=PAGE):
                # A gap is a trim, unless the entry before it is still there: a feed skips after a restore.
                follows = _entry(page[0]).version == _entry(found[-1]).version + 1
                if not follows and not await self._redis.xrange(key, found[-1][0], found[-1][0]):
                    return False
                self._write(Record(stream=StreamPage(name=name, continues=True, entries=map(_entry, page))))
                found = page
            if found[-1:] != head:
                return False
        version = _entry(found[-1]).version
        async for receipts in self._fields("hscan", self._store.keys.receipts(stream)):
            # A later receipt would answer for a move that the backup does not hold.
            if copied := [each for each in receipts if int(each.value.split()[-1]) <= version]:
                self._write(Record(stream=StreamPage(name=name, continues=True, receipts=copied)))
        if stream == tournament_stream(stream.id):
            self._tournaments[stream.id] = version
        self._streams.add(name)
        return True

    async def _tables_paired_since(self) -> set[str]:
        """The tables to leave out, as the restored tournament will pair their round again."""
        unpaired: set[str] = set()
        async for name in scan(self._store, "*:log:tournament:*"):
            stream = stream_at(name)
            copied = self._tournaments.get(stream.id, 0)
            later = (Event.FromString(body) for _, body in await self._store.read(stream, copied))
            if any(event.HasField("round_paired") for event in later):
                state, known = Tournament(stream.id), set[str]()
                for head, body in await self._store.read(stream):
                    evolve(state, Event.FromString(body))
                    if head.version == copied:
                        known = set(state.tables)
                unpaired |= state.tables.keys() - known
        return unpaired

    async def _key_pages(self, name: str) -> AsyncIterator[KeyPage]:
        key = self._store.keys.prefixed(name)
        shape, left = (await self._redis.type(key)).decode(), await self._redis.pttl(key)
        if shape == "none" or left == -2:
            return
        expires = round(time.time() * 1000) + left if left >= 0 else 0
        page = KeyPage(name=name, shape=backup_pb2.Shape.Value(f"SHAPE_{shape.upper()}"), expires=expires)
        if page.shape == backup_pb2.SHAPE_STRING:
            if (value := await self._redis.get(key)) is not None:
                page.fields.add(value=value)
                yield page
            return
        continues = False
        async for fields in self._fields(f"{shape[0]}scan", key):
            yield KeyPage(name=name, shape=page.shape, expires=expires, continues=continues, fields=fields)
            continues = True

    async def _fields(self, command: str, key: str) -> AsyncIterator[list[Field]]:
        async for found in self._store.backend.scan_pages(command, key):
            if command == "hscan":
                fields = [Field(name=name, value=value) for name, value in found.items()]
            elif command == "zscan":
                fields = [Field(name=name, score=score) for name, score in found]
            else:
                fields = [Field(name=name) for name in found]
            for page in paged(fields):
                yield page


def _stage_of(name: str) -> int | None:
    kind = kind_of(name)
    if kind is None:
        raise CannotRun(
            f"The store has a key that this Roundhouse does not know, {name!r}, so a backup could lose data. "
            "Use the release that the platform runs, and a prefix that nothing else uses."
        )
    if KINDS[kind] not in (BackupPolicy.STREAM, BackupPolicy.COPY) or kind == "{pulse}":
        return None
    for wanted in (f"log:{stream_at(name).kind}", kind) if kind == "log" else (kind,):
        for stage, kinds in enumerate(_STAGES):
            if wanted in kinds:
                return stage
    return len(_STAGES)


def _entry(found: tuple[bytes, dict[bytes, bytes]]) -> StoredEntry:
    position, fields = found
    require_known(written_in := int(fields[b"format"]))
    version = int(position.partition(b"-")[0])
    return StoredEntry(version=version, format=written_in, id=fields[b"id"], body=fields[b"body"])
