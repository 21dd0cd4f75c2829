"""When each webhook and mailbox is next served. One replica at a time serves it, beside all of the others."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from roundhouse_events.errors import Unavailable
from roundhouse_events.log.keys import PARTITIONS, account_stream
from roundhouse_events.log.store import Store, reaching_redis
from roundhouse_events.log.tasks import stop

AT_ONCE = 512
LEASE_SECONDS = 45.0
"""Longer than any step. After it, a dead replica's errand goes to another."""
TICK_SECONDS = 0.5
NOW = 0.0

# An errand that is out is due when its lease ends, and that time is also the holder's proof.
_TAKE = """
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, name in ipairs(due) do
  redis.call('ZADD', KEYS[1], ARGV[2], name)
  redis.call('HSET', KEYS[2], name, 'taken')
end
return due
"""
_WAKE = """
if redis.call('HEXISTS', KEYS[2], ARGV[1]) == 1 then redis.call('HSET', KEYS[2], ARGV[1], 'woken')
else redis.call('ZADD', KEYS[1], 'LT', ARGV[2], ARGV[1]) end
"""
_RETURN = """
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) ~= tonumber(ARGV[2]) then return end
local due = redis.call('HGET', KEYS[2], ARGV[1]) == 'woken' and ARGV[4] or ARGV[3]
redis.call('HDEL', KEYS[2], ARGV[1])
if due == '' then redis.call('ZREM', KEYS[1], ARGV[1]) else redis.call('ZADD', KEYS[1], due, ARGV[1]) end
"""

logger = logging.getLogger(__name__)


class Errand(NamedTuple):
    kind: str
    player: str
    id: str = ""

    def __str__(self) -> str:
        return ":".join(self)


Step = Callable[[Errand], Awaitable[float | None]]
"""Sends one message at most, and says when to come again: None for when woken. It may be called early."""


class Errands:
    def __init__(self, store: Store, tick: float = TICK_SECONDS, lease: float = LEASE_SECONDS) -> None:
        self._store = store
        self._tick = tick
        self._lease = lease
        self._stirred = asyncio.Event()
        self._closing = False
        self._running: dict[asyncio.Task[None], asyncio.Task[Any]] = {}

    async def wake(self, errand: Errand) -> None:
        await self._script(_WAKE, errand, _ms(time.time()))
        self._stirred.set()

    async def run(self, steps: Mapping[str, Step]) -> None:
        """Until cancelled, through any outage of Redis."""
        taking = asyncio.create_task(self._keep_taking(steps))
        try:
            await asyncio.shield(taking)
        finally:
            # Only the steps are cancelled. Each errand is handed back, so that a restart waits for no lease.
            self._closing = True
            self._stirred.set()
            await asyncio.wait([taking])
            await stop(*self._running.values())
            await asyncio.gather(*self._running)

    async def _keep_taking(self, steps: Mapping[str, Step]) -> None:
        while not self._closing:
            self._stirred.clear()
            with suppress(Unavailable):
                await self._take(steps)
            with suppress(TimeoutError):
                async with asyncio.timeout(self._tick):
                    await self._stirred.wait()

    async def _take(self, steps: Mapping[str, Step]) -> None:
        share = (AT_ONCE - len(self._running)) // PARTITIONS
        now, lease = _ms(time.time()), _ms(time.time() + self._lease)
        pipeline = self._store.redis.pipeline(transaction=False)
        for partition in range(PARTITIONS):
            pipeline.eval(_TAKE, 2, *self._store.keys.errands(partition), now, lease, share)
        with reaching_redis():
            taken = await pipeline.execute()
        for due in taken:
            for name in due:
                errand = Errand(*name.decode().split(":"))
                step: asyncio.Task[Any] = asyncio.ensure_future(steps[errand.kind](errand))
                task = asyncio.create_task(self._hand_back(errand, step, lease))
                self._running[task] = step
                task.add_done_callback(self._running.pop)
            if due and len(due) == share:
                self._stirred.set()

    async def _hand_back(self, errand: Errand, step: asyncio.Task[Any], lease: int) -> None:
        await asyncio.wait([step])
        now = time.time()
        try:
            again = NOW if step.cancelled() else step.result()
        except Unavailable:
            again = now + 1
        except Exception:
            logger.exception("The delivery %s will be tried again", errand)
            again = now + self._lease
        due = "" if again is None else _ms(max(again, now))
        with suppress(Unavailable):
            await self._script(_RETURN, errand, lease, due, _ms(now))
        self._stirred.set()

    async def _script(self, script: str, errand: Errand, *values: Any) -> None:
        keys = self._store.keys.errands(account_stream(errand.player).partition)
        with reaching_redis():
            await self._store.redis.eval(script, 2, *keys, str(errand), *values)


def _ms(seconds: float) -> int:
    return int(seconds * 1000)
