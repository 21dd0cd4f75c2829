"""Delivers the streams that have work for a service, at least once.

A stream arrives through the service's inbox, by a claim from a dead consumer, or by a sweep of the due sets.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from redis.exceptions import ResponseError

from roundhouse_eventstore.keys import PARTITIONS, Stream
from roundhouse_eventstore.streams.store import REDELIVERY_MS, EventStore, translate_redis_errors
from roundhouse_eventstore.streams.stream_tasks import StreamTasks
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.redis.address import CLUSTER
from roundhouse_runtime.tasks import run_together
from roundhouse_runtime.telemetry.handovers import record_lag, run_handover

BATCH_SIZE = 64
BLOCK_MS = 4000
"""Must be shorter than the socket's timeout."""
RETRY_SECONDS = 0.25
TICK_SECONDS = 0.5
CLAIM_AFTER_MS = 2000
"""A message that is not acknowledged within this time goes to another consumer."""
CONSUMER_EXPIRY_MS = 3_600_000

# Taking a stream postpones it, so that replicas that sweep at the same time do not all take it.
# ZREM comes first so that a full Redis still runs the script: the archiver, which frees memory, needs it.
_TAKE_DUE = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local taken = {}
for _, key in ipairs(KEYS) do
  local due = redis.call('ZRANGEBYSCORE', key, '-inf', now, 'LIMIT', 0, ARGV[2])
  for _, name in ipairs(due) do
    redis.call('ZREM', key, name)
    redis.call('ZADD', key, now + ARGV[1], name)
  end
  if #due > 0 then table.insert(taken, due) end
end
return taken
"""

logger = logging.getLogger(__name__)

Messages = list[tuple[bytes, dict[bytes, bytes]]]


class Inbox:
    """Calls `handler` for a stream until an append or `dismiss` clears it, so it must be idempotent."""

    def __init__(self, store: EventStore, service: str, handler: Callable[[Stream], Awaitable[None]]) -> None:
        self._store = store
        self._service = service
        self._tasks = StreamTasks(handler)
        self._consumer = secrets.token_hex(6)
        self._keys = [store.keys.inbox(partition, service) for partition in range(PARTITIONS)]
        due = [store.keys.due(partition, service) for partition in range(PARTITIONS)]
        # On a Cluster, one script can reach only one partition.
        self._due_keys_by_script = [[key] for key in due] if store.redis.kind == CLUSTER else [due]
        self._handled: dict[str, list[bytes]] = {}

    async def run(self) -> None:
        """Runs until cancelled, and outlasts any outage of Redis."""
        await self._run(
            # One read for each partition, as a Cluster cannot block on several at once.
            *(repeat(partial(self._consume, key), RETRY_SECONDS) for key in self._keys),
            repeat(self._acknowledge, TICK_SECONDS),
            repeat(self._claim, CLAIM_AFTER_MS / 1000),
        )

    async def run_alarms(self) -> None:
        """Runs only the sweep, for a service that gets alarms but no inbox messages."""
        await self._run()

    async def _run(self, *loops: Coroutine[Any, Any, None]) -> None:
        try:
            await run_together(repeat(self._sweep, TICK_SECONDS), *loops)
        finally:
            await self._tasks.stop()

    async def _consume(self, key: str) -> None:
        await self._join(key)
        reader = "GROUP", self._service, self._consumer
        command = "XREADGROUP", *reader, "COUNT", BATCH_SIZE, "BLOCK", BLOCK_MS, "STREAMS", key, ">"
        async with self._store.redis.dedicated_connection(key) as (connection, is_master):
            while await is_master():
                for _, found in await connection.send(command) or ():
                    messages = [(at, dict(zip(each[::2], each[1::2], strict=True))) for at, each in found]
                    await self._tasks.start(self._handle, key, messages)

    async def _join(self, key: str) -> None:
        redis = self._store.redis
        try:
            await redis.xgroup_create(key, self._service, id="0", mkstream=True)
        except ResponseError as error:
            if "BUSYGROUP" not in str(error):
                raise
            for consumer in await redis.xinfo_consumers(key, self._service):
                if consumer["idle"] > CONSUMER_EXPIRY_MS and not consumer["pending"]:
                    await redis.xgroup_delconsumer(key, self._service, consumer["name"])

    async def _handle(self, key: str, messages: Messages) -> None:
        for position, _ in messages:
            record_lag(self._service, position)
        await self._handle_streams(
            {each.get(b"stream", b""): each.get(b"cause", b"") for _, each in messages}
        )
        self._handled.setdefault(key, []).extend(position for position, _ in messages)

    async def _handle_streams(self, causes: Mapping[bytes, bytes]) -> None:
        """`causes` maps each stream's name to the request that caused the work, if that is known."""
        calls = (
            run_handover(self._service, cause, partial(self._tasks.handle, Stream.parse(name)))
            for name, cause in causes.items()
            if b":" in name
        )
        for outcome in await asyncio.gather(*calls, return_exceptions=True):
            if isinstance(outcome, Exception) and not isinstance(outcome, Unavailable):
                logger.error("%s failed on a stream, and will retry", self._service, exc_info=outcome)

    async def _acknowledge(self) -> None:
        """Acknowledges in bulk, away from the path of a move, since each write costs a sync to disk."""
        handled, self._handled = self._handled, {}
        pipeline = self._store.redis.pipeline(transaction=False)
        for key, positions in handled.items():
            # An inbox has only one consumer group, so handled messages can be deleted.
            pipeline.xack(key, self._service, *positions)
            pipeline.xdel(key, *positions)
        await pipeline.execute()

    async def _claim(self) -> None:
        cursors = dict.fromkeys(self._keys, b"0-0")
        while cursors:
            pipeline = self._store.redis.pipeline(transaction=False)
            for key, cursor in cursors.items():
                pipeline.xautoclaim(key, self._service, self._consumer, CLAIM_AFTER_MS, cursor, BATCH_SIZE)
            replies = zip(cursors, await pipeline.execute(raise_on_error=False), strict=True)
            claims = {key: claim for key, claim in replies if not isinstance(claim, Exception)}
            for key, claim in claims.items():
                if claim[1]:
                    await self._tasks.start(self._handle, key, claim[1])
            cursors = {key: claim[0] for key, claim in claims.items() if claim[0] != b"0-0"}

    async def _sweep(self) -> None:
        sweeps = (
            self._store.redis.execute_shared("EVAL", _TAKE_DUE, len(keys), *keys, REDELIVERY_MS, BATCH_SIZE)
            for keys in self._due_keys_by_script
        )
        # One master of a Cluster may be down, which must not stop the games on the others.
        for taken in await asyncio.gather(*sweeps, return_exceptions=True):
            for due in () if isinstance(taken, BaseException) else taken:
                await self._tasks.start(self._handle_streams, dict.fromkeys(due, b""))


async def repeat(step: Callable[[], Awaitable[object]], pause: float) -> None:
    """Runs the step until cancelled, with a pause in seconds after each run. An outage only skips a run."""
    while True:
        with suppress(Unavailable), translate_redis_errors():
            await step()
        await asyncio.sleep(pause)
