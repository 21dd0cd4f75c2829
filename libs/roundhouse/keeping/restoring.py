"""Reading a backup into an empty store."""

from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from roundhouse.keeping.archived import game_of
from roundhouse.keeping.file import corrupt, newer, records
from roundhouse.keeping.kinds import KINDS, Fate, kind_of
from roundhouse.keeping.listing import Listing, scan
from roundhouse.keeping.rebuilding import rebuild
from roundhouse.local.errors import CannotRun
from roundhouse_events.formats import FORMAT
from roundhouse_events.log.games import game_stream
from roundhouse_events.log.keys import Stream
from roundhouse_events.log.store import Store, reaching_redis
from roundhouse_proto.backup.v1 import backup_pb2
from roundhouse_proto.backup.v1.backup_pb2 import KeyPage, Record, StreamPage


class Contents(NamedTuple):
    id: str
    time: float
    streams: int


def check(path: Path) -> Contents:
    """Read all of it, and refuse what could not be restored whole."""
    reading = records(path)
    before = first = next(reading)
    with closing(Listing()) as streams:
        for record in reading:
            _check(record, before)
            before = record
            if record.stream.entries:
                streams.add(record.stream.name)
        return Contents(first.begin.id, first.begin.time, len(streams))


async def restore(store: Store, path: Path) -> Contents:
    """One that was cut short can be run again with the same file."""
    contents = check(path)
    with reaching_redis():
        if await store.redis.get(store.keys.restoring) != contents.id.encode():
            await _require_empty(store)
        await store.redis.set(store.keys.restoring, contents.id)
        for game, run in groupby(records(path), _archived_game):
            if game:
                await _put_archived(store, [record.stream for record in run])
                continue
            for record in run:
                if record.HasField("stream"):
                    await _put_stream(store, record.stream)
                elif record.HasField("key"):
                    await _put_key(store, record.key)
        await rebuild(store)
        await store.redis.delete(store.keys.restoring)
    return contents


def _check(record: Record, before: Record) -> None:
    match record.WhichOneof("kind"):
        case "stream":
            page = record.stream
            if ":" not in page.name or (page.continues and before.stream.name != page.name):
                raise corrupt(f"a page of {page.name!r} is out of place")
            versions = [
                each.version for each in (*before.stream.entries[-1:] * page.continues, *page.entries)
            ]
            if versions and (
                versions[0] < 1 or versions != list(range(versions[0], versions[0] + len(versions)))
            ):
                raise corrupt(f"the versions of {page.name!r} are out of order")
            if (found := max((each.format for each in page.entries), default=0)) > FORMAT:
                raise newer(f"it holds entries in format {found}, and this one reads up to {FORMAT}")
        case "key":
            key = record.key
            if KINDS.get(kind_of(key.name) or "") != Fate.KEPT:
                raise newer(f"it holds the unknown key {key.name!r}")
            if not key.fields or not key.shape or key.shape not in backup_pb2.Shape.values():
                raise corrupt(f"the key {key.name!r} holds nothing")
        case _:
            raise newer("it holds a record of an unknown kind")


async def _require_empty(store: Store) -> None:
    """A platform that has only been started leaves a pulse and some caches, which do not count."""
    async for name in scan(store):
        kind = kind_of(name)
        if kind == "archived" or (kind != "{pulse}" and KINDS.get(kind or "") != Fate.CACHE):
            raise _not_empty(f"Redis has {store.keys.prefix}:{name}")
    if store.archive and (found := await anext(store.archive.editions(), None)):
        raise _not_empty(f"the archive has game {found[0]}")


def _not_empty(cause: str) -> CannotRun:
    return CannotRun(
        f"The store is not empty: {cause}. Nothing was changed. "
        "Restore into a new data folder, or under another ROUNDHOUSE_PREFIX with a new archive."
    )


def _archived_game(record: Record) -> str:
    return Stream.parse(record.stream.name.encode()).game if record.stream.archived else ""


async def _put_archived(store: Store, pages: list[StreamPage]) -> None:
    game = game_of(pages)
    if store.archive:
        edition = await store.archive.edition(game.id) or await store.archive.put(game)
        await store.transfers.mark(game.id, edition or 1)
        return
    for page in pages:
        await _put_stream(store, page)
    # It was archived only once its players had been told everything.
    own = game_stream(game.id)
    await store.redis.hset(store.keys.announced(own.partition), str(own), (await store.head(own)).version)


async def _put_stream(store: Store, page: StreamPage) -> None:
    stream = Stream.parse(page.name.encode())
    entries, receipts = store.keys.entries(stream), store.keys.receipts(stream)
    pipeline = store.redis.pipeline(transaction=False)
    if not page.continues:
        pipeline.delete(entries)
        pipeline.delete(receipts)
    for entry in page.entries:
        pipeline.xadd(
            entries, {"format": entry.format, "id": entry.id, "body": entry.body}, f"{entry.version}-0"
        )
    if page.receipts:
        pipeline.hset(receipts, mapping={each.name: each.value for each in page.receipts})
    await pipeline.execute()


async def _put_key(store: Store, page: KeyPage) -> None:
    key = f"{store.keys.prefix}:{page.name}"
    pipeline: Any = store.redis.pipeline(transaction=False)
    if page.shape == backup_pb2.SHAPE_STRING:
        pipeline.set(key, page.fields[0].value)
    elif not page.continues:
        pipeline.delete(key)
    match page.shape:
        case backup_pb2.SHAPE_HASH:
            pipeline.hset(key, mapping={each.name: each.value for each in page.fields})
        case backup_pb2.SHAPE_SET:
            pipeline.sadd(key, *(each.name for each in page.fields))
        case backup_pb2.SHAPE_ZSET:
            pipeline.zadd(key, {each.name: each.score for each in page.fields})
    if page.expires:
        pipeline.pexpireat(key, page.expires)
    await pipeline.execute()
