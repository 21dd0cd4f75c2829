"""Append-only streams of protobuf messages, of any kind: games, accounts, chat."""

import os
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Self

from google.protobuf.message import Message
from redis import exceptions
from redis.commands.core import AsyncScript

from roundhouse_eventstore.archive import Archive, Row
from roundhouse_eventstore.archive.losses import LostGames
from roundhouse_eventstore.archive.reads import ReadThrough
from roundhouse_eventstore.archive.transfers import Transfers, row_of
from roundhouse_eventstore.backend import RedisBackend
from roundhouse_eventstore.formats import FORMAT
from roundhouse_eventstore.keys import ARCHIVE, GAME, Keys, Stream
from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_eventstore.streams.watermarks import Watermarks
from roundhouse_kernel.errors import Conflict, Unavailable
from roundhouse_runtime.heartbeat import heartbeat_key
from roundhouse_runtime.redis.client import RedisClient
from roundhouse_runtime.redis.durability import Durability
from roundhouse_runtime.redis.replicas import TooFewReplicas
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.telemetry.request_context import current_context

REDELIVERY_MS = 1000
"""How long a notified service has before the sweep hands it the stream again."""

_DISMISS = """
local length = redis.call('XLEN', KEYS[1])
if length == 0 or length == tonumber(ARGV[2]) then redis.call('ZREM', KEYS[2], ARGV[1]) end
"""
_HAS_ENTRY = """
local entry = redis.call('XRANGE', KEYS[1], ARGV[1], ARGV[1])[1]
if entry then return entry[2][4] == ARGV[2] end
return redis.call('HEXISTS', KEYS[2], ARGV[3])
"""
_SNOOZE = """
if redis.call('XLEN', KEYS[1]) == tonumber(ARGV[2]) then redis.call('ZADD', KEYS[2], ARGV[3], ARGV[1]) end
"""


class Head(NamedTuple):
    """A stream's last entry. The random id distinguishes it from one that replaced it in a failover."""

    version: int = 0
    id: bytes = b""


EMPTY_HEAD = Head()


class StreamEntry(NamedTuple):
    head: Head
    body: bytes


class AppendResult(NamedTuple):
    version: int
    head: Head | None
    """None for a repeated request: nothing was written, and `version` is the first request's."""


class Alarm(NamedTuple):
    """Asks a service to look at a stream at a later time."""

    service: str
    due: float
    """In seconds since the epoch."""


class VersionConflict(Conflict):
    """Another writer appended first, so the caller must read and decide again."""


class translate_redis_errors:
    """A context manager that turns Redis's errors into Unavailable. A class is cheaper than a generator."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error is None:
            return
        if isinstance(error, exceptions.OutOfMemoryError):
            raise Unavailable(
                "storage_full", "The server's storage is full, so nothing was stored."
            ) from error
        if isinstance(error, TooFewReplicas):
            raise Unavailable(
                "storage_unconfirmed", "The server cannot confirm that this is safely stored. Try again."
            ) from error
        if isinstance(error, exceptions.RedisError | OSError):
            raise Unavailable(
                "storage_unavailable", "The server cannot reach its storage. Try again."
            ) from error


def entry_id() -> bytes:
    return os.urandom(8)


class EventStore:
    """A process's event store. It connects on first use, and reconnects after an outage."""

    def __init__(
        self,
        redis_url: str,
        prefix: str,
        *,
        replicas: int | None = 0,
        sync: bool = False,
        verified: bool = False,
        archive_url: str = "",
        rate_limit: str = "on",
    ) -> None:
        """`Durability` explains `replicas` and `sync`. `verified` refuses a Redis that has lost data."""
        self.rate_limit = rate_limit
        self.keys = Keys(prefix)
        self.redis: RedisClient = RedisClient(
            redis_url, (lambda *master: self.watermarks.verify_master(*master)) if verified else None
        )
        self.durability = Durability(self.redis, replicas, sync, self.keys.replicas)
        self.backend = RedisBackend(self.redis, self.keys, self.durability)
        self.archive = Archive(archive_url) if archive_url else None
        self.watermarks: Watermarks = Watermarks(self.backend, self.archive)
        self.transfers = Transfers(self.backend, self.archive)
        self.losses = LostGames(self.backend, self.transfers)
        self._reads = ReadThrough(self.backend, self.transfers)
        self._verified = verified
        self._append = self.backend.load_script("streams/append.lua")
        self._rewrite = self.backend.load_script("streams/rewrite.lua")
        self._has_entry = self.redis.register_script(_HAS_ENTRY)

    @classmethod
    def open(cls, settings: Settings, *, verified: bool = True) -> Self:
        return cls(
            settings.redis_url,
            settings.prefix,
            replicas=settings.redis_replicas,
            sync=settings.redis_sync,
            verified=verified,
            archive_url=settings.archive_url,
            rate_limit=settings.rate_limit,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def durably(self, script: AsyncScript, keys: Sequence[str], values: Sequence[Any]) -> Any:
        """`RedisBackend.durably`, with Redis's errors turned into Unavailable."""
        with translate_redis_errors():
            return await self.backend.durably(script, keys, values)

    async def append(
        self,
        stream: Stream,
        bodies: Sequence[Message],
        *,
        ids: Sequence[bytes] = (),
        after: Head = EMPTY_HEAD,
        receipt: Receipt | None = None,
        notify: Collection[str] = (),
        clear_due: Collection[str] = (),
        alarm: Alarm | None = None,
    ) -> AppendResult:
        """Stores all of the entries or none. Raises VersionConflict unless the stream ends at `after`.

        The services in `notify` are notified, and reminded until a later append names them in `clear_due`. An
        alarm's service is reminded in the same way, once the alarm is due. `ids` is for a caller that needs
        the entries' ids beforehand, and made them with `entry_id`.
        """
        keys, partition = [*self.keys.append_keys(stream)], stream.partition
        for service in notify:
            keys += self.keys.inbox(partition, service), self.keys.due(partition, service)
        for service in clear_due:
            keys.append(self.keys.due(partition, service))
        if alarm:
            keys.append(self.keys.due(partition, alarm.service))
        keys.append(self.keys.append_count(partition))
        entries = _with_ids(bodies, ids)
        values: list[Any] = [
            str(stream),
            *after,
            *(receipt or ("", "")),
            FORMAT,
            self.keys.append_channel,
            len(notify),
            REDELIVERY_MS,
            round(alarm.due * 1000) if alarm else "",
            stream.game,
            *entries,
            current_context(),
        ]
        outcome, detail = await self._write(stream, self._append, keys, values)
        if receipt and outcome == b"repeat":
            return AppendResult(receipt.version_in(detail), None)
        version, appends = detail
        self.watermarks.note(partition, appends)
        return AppendResult(version, Head(version, entries[-2]))

    async def rewrite(self, stream: Stream, bodies: Sequence[Message], *, after: Head) -> None:
        """Replaces a whole stream, for erasure only. Raises VersionConflict unless it ends at `after`."""
        keys = [*self.keys.append_keys(stream), self.keys.due(stream.partition, ARCHIVE)]
        await self._write(stream, self._rewrite, keys, [after.id, FORMAT, stream.game, *_with_ids(bodies)])

    async def _write(self, stream: Stream, script: AsyncScript, keys: list[str], values: list[Any]) -> Any:
        """Returns the script's outcome and detail. An archived game is first moved back into Redis."""
        with translate_redis_errors():
            while True:
                outcome, detail = await self.backend.durably(script, keys, values)
                if outcome == b"behind":
                    raise VersionConflict(
                        "changed_meanwhile", "Something changed in the meantime. Try again."
                    )
                if outcome != b"archived":
                    return outcome, detail
                await self.transfers.unarchive(stream.game, detail)

    async def head(self, stream: Stream) -> Head:
        last = await self.last(stream)
        return last.head if last else EMPTY_HEAD

    async def read(self, stream: Stream, after: int = 0, count: int | None = None) -> list[StreamEntry]:
        """The entries that follow a version; none if there is no such stream."""
        with translate_redis_errors():
            # Copying entries through a script is slow, so a game's own stream is first read directly.
            if stream.kind == GAME or not stream.game:
                bounds = f"{after + 1}-0", "+", *(() if count is None else ("COUNT", count))
                found = await self.redis.execute_shared("XRANGE", self.keys.entries(stream), *bounds)
                if found or not stream.game:
                    return [_from_row(row_of(*entry)) for entry in found]
            return [_from_row(row) for row in await self._reads.entries(stream, after, count)]

    async def last(self, stream: Stream) -> StreamEntry | None:
        """The newest entry; None if there is no such stream."""
        with translate_redis_errors():
            if stream.game:
                return next(map(_from_row, await self._reads.last(stream)), None)
            found = await self.redis.execute_shared(
                "XREVRANGE", self.keys.entries(stream), "+", "-", "COUNT", 1
            )
        return _from_row(row_of(*found[0])) if found else None

    async def version_of_receipt(self, stream: Stream, receipt: Receipt | None) -> int | None:
        """The version that this request made, if it was carried out before. Refuses a reused key."""
        if receipt is None:
            return None
        with translate_redis_errors():
            stored = await self._reads.receipt(stream, receipt.name)
            if stored is not None and any(await self.durability.quorum(self.keys.entries(stream))):
                # The first attempt may have lacked replicas, and left the receipt on the master alone.
                stored = await self._reads.receipt(stream, receipt.name, durably=True)
        return None if stored is None else receipt.version_in(stored)

    async def confirm(self, stream: Stream, head: Head) -> None:
        """Raises Unavailable unless the replicas have this entry, which a read does not guarantee.

        Call this before recording in another stream what was read here, as the two may fail over separately.
        """
        keys = [self.keys.entries(stream), self.keys.tombstones(stream.partition)]
        with translate_redis_errors():
            replicas = (await self.durability.quorum(keys[0])).replicas
            if replicas and not await self.backend.durably(self._has_entry, keys, [*head, stream.game]):
                raise TooFewReplicas("The entry was lost with its master.")

    async def dismiss(self, stream: Stream, version: int, service: str) -> None:
        """Stops reminding a service that found nothing to do, unless the stream has grown since."""
        keys = self.keys.entries(stream), self.keys.due(stream.partition, service)
        with translate_redis_errors():
            await self.redis.eval(_DISMISS, 2, *keys, str(stream), version)

    async def snooze(self, stream: Stream, version: int, alarm: Alarm) -> None:
        """Postpones a service's reminders until the alarm, unless the stream has grown since."""
        keys = self.keys.entries(stream), self.keys.due(stream.partition, alarm.service)
        with translate_redis_errors():
            await self.redis.eval(_SNOOZE, 2, *keys, str(stream), version, round(alarm.due * 1000))

    async def ping(self) -> None:
        """Raises Unavailable unless every master answers, and has lost nothing."""
        with translate_redis_errors():
            for master in await self.redis.masters():
                await master.ping()
            if self._verified:
                await self.watermarks.verify()

    async def worker_is_alive(self, worker: str) -> bool:
        """Whether a Celery worker of this name has finished starting and sent a recent heartbeat."""
        with translate_redis_errors():
            return bool(await self.redis.exists(heartbeat_key(self.keys.prefix, worker)))

    async def close(self) -> None:
        self.watermarks.close()
        if self.archive:
            self.archive.close()
        await self.redis.aclose()


def _with_ids(bodies: Sequence[Message], ids: Sequence[bytes] = ()) -> list[bytes]:
    parts: list[bytes] = []
    for body, its_id in zip(bodies, ids or [entry_id() for _ in bodies], strict=True):
        parts += its_id, body.SerializeToString()
    return parts


def _from_row(row: Row) -> StreamEntry:
    return StreamEntry(Head(row.version, row.id), row.body)
