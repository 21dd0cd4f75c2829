"""Restores a backup into an empty Redis, beside an archive that is new or has survived."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from roundhouse.local.errors import CannotRun
from roundhouse.storage.archive_merge import find_archive_wins, finish_merge
from roundhouse.storage.archived_games import game_of, tombstones
from roundhouse.storage.backup_file import corrupt, newer, records
from roundhouse.storage.key_policies import KINDS, BackupPolicy, kind_of
from roundhouse.storage.key_scan import DiskSet, scan, stream_at
from roundhouse.storage.rebuild import rebuild
from roundhouse.storage.redis_writer import put_key, put_stream, wait_for_replicas
from roundhouse_eventstore.formats import FORMAT
from roundhouse_eventstore.games.log import GameLog, game_stream
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_eventstore.uptime import RESTORED, record_restore
from roundhouse_kernel.errors import NotFound
from roundhouse_proto.backup.v1 import backup_pb2
from roundhouse_proto.backup.v1.backup_pb2 import Record, StreamPage


class Contents(NamedTuple):
    id: str
    time: float
    streams: int


def check(path: Path) -> Contents:
    """Reads the whole file, and refuses one that could not be restored completely."""
    reading = records(path)
    before = first = next(reading)
    with DiskSet() as streams:
        for record in reading:
            _check(record, before)
            before = record
            if record.stream.entries:
                streams.add(record.stream.name)
        return Contents(first.begin.id, first.begin.time, len(streams))


async def restore(store: EventStore, path: Path, checked: Contents | None = None) -> Contents:
    """An interrupted restore can be run again with the same file. `checked` is the file's `check` result."""
    contents = checked or check(path)
    with (
        translate_redis_errors(),
        DiskSet() as archive_wins,
        DiskSet() as already_archived,
        DiskSet() as superseded,
    ):
        if await store.redis.get(store.keys.restoring) != contents.id.encode():
            await _require_empty(store)
        if store.archive:
            await find_archive_wins(store.archive, _last_copies(path), archive_wins)
        await store.redis.set(store.keys.restoring, contents.id)
        for game in archive_wins:
            await store.transfers.put_tombstone(game, await store.transfers.archive.edition(game))
        for game, run in groupby(_last_copies(path), _archived_game):
            if not game:
                for record in run:
                    await _put(store, record, archive_wins, superseded)
            elif game in archive_wins:
                already_archived.add(game)
            else:
                await _put_archived(store, [record.stream for record in run])
        await finish_merge(store, archive_wins, superseded, already_archived)
        await rebuild(store)
        await announce_restore(store)
        await wait_for_replicas(store)
        await store.redis.delete(store.keys.restoring)
    return contents


async def announce_restore(store: EventStore) -> None:
    """Gives the clocks a grace period, and queues a notice for the players of each running game."""
    log = GameLog(store)
    async for name in scan(store, "{p*}:log:game:*"):
        with suppress(NotFound):
            record = await log.record((stream := stream_at(name)).id)
            if record.started and not record.over and any(seat.player for seat in record.seats):
                await store.redis.zadd(store.keys.due(stream.partition, RESTORED), {str(stream): 0})
    await record_restore(store, time.time())


def _last_copies(path: Path) -> Iterator[Record]:
    """The records, without copies of a stream that a later copy replaces because it changed meanwhile."""
    replaced = Counter[str]()
    with DiskSet() as seen:
        for record in records(path):
            if record.HasField("stream") and not record.stream.continues:
                if record.stream.name in seen:
                    replaced[record.stream.name] += 1
                seen.add(record.stream.name)
    skipping = False
    for record in records(path):
        if not record.stream.continues and (skipping := replaced[record.stream.name] > 0):
            replaced[record.stream.name] -= 1
        if not skipping:
            yield record


async def _put(store: EventStore, record: Record, archive_wins: DiskSet, superseded: DiskSet) -> None:
    if record.HasField("key"):
        await put_key(store, record.key)
    elif record.HasField("stream"):
        if (game := Stream.parse(record.stream.name.encode()).game) in archive_wins:
            superseded.add(game)
        else:
            await put_stream(store, record.stream)


def _check(record: Record, before: Record) -> None:
    match record.WhichOneof("kind"):
        case "stream":
            page = record.stream
            if ":" not in page.name or (page.continues and before.stream.name != page.name):
                raise corrupt(f"a page of {page.name!r} is out of place")
            versions = [
                each.version for each in (*before.stream.entries[-1:] * page.continues, *page.entries)
            ]
            if versions and not _in_order(page.name, versions):
                raise corrupt(f"the versions of {page.name!r} are out of order")
            if (found := max((each.format for each in page.entries), default=0)) > FORMAT:
                raise newer(f"it holds entries in format {found}, and this one reads up to {FORMAT}")
        case "key":
            key = record.key
            if KINDS.get(kind_of(key.name) or "") != BackupPolicy.COPY:
                raise newer(f"it holds the unknown key {key.name!r}")
            if not key.fields or not key.shape or key.shape not in backup_pb2.Shape.values():
                raise corrupt(f"the key {key.name!r} holds nothing")
        case _:
            raise newer("it holds a record of an unknown kind")


def _in_order(stream: str, versions: list[int]) -> bool:
    """Only a feed may skip versions, which it does after a restore."""
    steps = {later - earlier for earlier, later in pairwise(versions)}
    return versions[0] >= 1 and (min(steps, default=1) >= 1 if stream.startswith("feed:") else steps <= {1})


async def _require_empty(store: EventStore) -> None:
    """A platform that was only started leaves heartbeats and caches, which do not count as data."""
    async for name in scan(store):
        kind = kind_of(name)
        if kind != "{pulse}" and KINDS.get(kind or "") != BackupPolicy.CACHE:
            raise CannotRun(
                f"The store is not empty: Redis has {store.keys.prefix}:{name}. Nothing was changed. "
                "Restore into a new data folder, or an empty Redis."
            )
    async for game, edition in tombstones(store):
        if not store.archive or await store.archive.edition(game) < edition:
            raise CannotRun(
                f"Redis has game {game} as archived, but that copy is not at ROUNDHOUSE_ARCHIVE_URL. "
                "Nothing was changed. Set that as the platform has it."
            )


def _archived_game(record: Record) -> str:
    return Stream.parse(record.stream.name.encode()).game if record.stream.archived else ""


async def _put_archived(store: EventStore, pages: list[StreamPage]) -> None:
    game = game_of(pages)
    # If the archive has an older copy, the archiver replaces it from Redis.
    if store.archive and (edition := await store.archive.put(game)):
        await store.transfers.put_tombstone(game.id, edition)
        return
    for page in pages:
        await put_stream(store, page)
    # A game is archived only after all of its notices were sent.
    own = game_stream(game.id)
    await store.redis.hset(
        store.keys.notified_versions(own.partition), str(own), (await store.head(own)).version
    )
