"""Schedules deliveries to webhooks and mailboxes. Each is leased to one replica at a time."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from roundhouse_eventstore.keys import PARTITIONS, Keys, account_stream
from roundhouse_eventstore.streams.store import Store, reaching_redis
from roundhouse_kernel.errors import Unavailable
from roundhouse_notices.service.delivery.queues import SLOTS, DeliveryQueue, Due
from roundhouse_runtime.tasks import stop

LEASE_SECONDS = 45.0
"""Longer than any step. After it, a dead replica's errand goes to another."""
TICK_SECONDS = 0.5
_SPAN = 10**13
"""An errand's score is its lane times this, plus the millisecond at which it is due."""

# A leased delivery is due when its lease ends, and that time doubles as the holder's fencing token. ARGV has
# four values per queue: its lowest score, the score for now, the lease's score, and a count.
_TAKE = """
local lanes = {}
for at = 1, #ARGV, 4 do
  local due = redis.call('ZRANGEBYSCORE', KEYS[1], ARGV[at], ARGV[at + 1], 'LIMIT', 0, ARGV[at + 3])
  for _, name in ipairs(due) do
    redis.call('ZADD', KEYS[1], ARGV[at + 2], name)
    redis.call('HSET', KEYS[2], name, 'taken')
  end
  table.insert(lanes, due)
end
return lanes
"""
# A delivery that is already waiting keeps an earlier due time, and so its place in the queue.
_WAKE = f"""
if redis.call('HEXISTS', KEYS[2], ARGV[1]) == 1 then return redis.call('HSET', KEYS[2], ARGV[1], 'woken') end
local due = (redis.call('ZSCORE', KEYS[1], ARGV[1]) or ARGV[3]) % {_SPAN}
redis.call('ZADD', KEYS[1], ARGV[2] + math.min(due, tonumber(ARGV[3])), ARGV[1])
"""
_RETURN = """
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) ~= tonumber(ARGV[2]) then return end
local due = redis.call('HGET', KEYS[2], ARGV[1]) == 'woken' and ARGV[4] or ARGV[3]
redis.call('HDEL', KEYS[2], ARGV[1])
if due == '' then redis.call('ZREM', KEYS[1], ARGV[1]) else redis.call('ZADD', KEYS[1], due, ARGV[1]) end
"""

logger = logging.getLogger(__name__)


class Delivery(NamedTuple):
    kind: str
    player: str
    id: str = ""

    def __str__(self) -> str:
        return ":".join(self)


Step = Callable[[Delivery], Awaitable[Due | None]]
"""Sends one message at most, and says when to come again: None for when woken. It may be called early."""


def schedule_keys(keys: Keys, partition: int) -> tuple[str, str]:
    """Return the keys of the due deliveries and of the leased ones."""
    return keys.partitioned(partition, "errands:due"), keys.partitioned(partition, "errands:out")


class DeliverySchedule:
    def __init__(self, store: Store, tick: float = TICK_SECONDS, lease: float = LEASE_SECONDS) -> None:
        self._store = store
        self._tick = tick
        self._lease = lease
        self._stirred = asyncio.Event()
        self._closing = False
        self._running: dict[asyncio.Task[None], asyncio.Task[Any]] = {}
        self._busy: Counter[DeliveryQueue] = Counter()

    async def wake(self, errand: Delivery, lane: DeliveryQueue) -> None:
        await self._script(_WAKE, errand, _score(lane, 0), _ms(time.time()))
        self._stirred.set()

    async def run(self, steps: Mapping[str, Step]) -> None:
        """Run until cancelled, surviving Redis outages."""
        taking = asyncio.create_task(self._keep_taking(steps))
        try:
            await asyncio.shield(taking)
        finally:
            # Cancel only the steps. Each lease is still released, so that a restart need not wait for it.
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
        shares = {lane: (slots - self._busy[lane]) // PARTITIONS for lane, slots in SLOTS.items()}
        now = time.time()
        lease = now + self._lease
        values: list[int] = []
        for lane, share in shares.items():
            values += _score(lane, 0), _score(lane, now), _score(lane, lease), share
        pipeline = self._store.redis.pipeline(transaction=False)
        for partition in range(PARTITIONS):
            pipeline.eval(_TAKE, 2, *schedule_keys(self._store.keys, partition), *values)
        with reaching_redis():
            taken = await pipeline.execute()
        for lanes in taken:
            for (lane, share), due in zip(shares.items(), lanes, strict=True):
                for name in due:
                    self._start(Delivery(*name.decode().split(":")), steps, Due(lane, lease))
                if due and len(due) == share:
                    self._stirred.set()

    def _start(self, errand: Delivery, steps: Mapping[str, Step], lease: Due) -> None:
        self._busy[lease.lane] += 1
        step: asyncio.Task[Any] = asyncio.ensure_future(steps[errand.kind](errand))
        task = asyncio.create_task(self._hand_back(errand, step, lease))
        self._running[task] = step
        task.add_done_callback(self._running.pop)

    async def _hand_back(self, errand: Delivery, step: asyncio.Task[Any], lease: Due) -> None:
        await asyncio.wait([step])
        now = time.time()
        try:
            again = Due(lease.lane) if step.cancelled() else step.result()
        except Unavailable:
            again = Due(lease.lane, now + 1)
        except Exception:
            logger.exception("The delivery %s will be tried again", errand)
            again = Due(lease.lane, now + self._lease)
        lane = (again or lease).lane
        due = _score(lane, max(again.time, now)) if again else ""
        try:
            with suppress(Unavailable):
                await self._script(_RETURN, errand, _score(*lease), due, _score(lane, now))
        finally:
            self._busy[lease.lane] -= 1
            self._stirred.set()

    async def _script(self, script: str, errand: Delivery, *values: Any) -> None:
        keys = schedule_keys(self._store.keys, account_stream(errand.player).partition)
        with reaching_redis():
            await self._store.redis.eval(script, 2, *keys, str(errand), *values)


def _score(lane: DeliveryQueue, seconds: float) -> int:
    return lane * _SPAN + _ms(seconds)


def _ms(seconds: float) -> int:
    return int(seconds * 1000)
