"""Schedules deliveries to webhooks and mailboxes. Each is leased to one replica at a time."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from enum import IntEnum
from typing import Any, NamedTuple

from roundhouse_eventstore.keys import PARTITIONS, Keys, account_stream
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.tasks import stop

LEASE_SECONDS = 45.0
"""Longer than any step. When it expires, another replica takes over the delivery."""
TICK_SECONDS = 0.5
_QUEUE_STRIDE = 10**13
"""A delivery's score is its queue's number times this, plus its due time in milliseconds."""

# A leased delivery is due when its lease ends, and that time doubles as the holder's fencing token. ARGV has
# four values per queue: its lowest score, the score for now, the lease's score, and a count.
_TAKE = """
local queues = {}
for at = 1, #ARGV, 4 do
  local due = redis.call('ZRANGEBYSCORE', KEYS[1], ARGV[at], ARGV[at + 1], 'LIMIT', 0, ARGV[at + 3])
  for _, name in ipairs(due) do
    redis.call('ZADD', KEYS[1], ARGV[at + 2], name)
    redis.call('HSET', KEYS[2], name, 'taken')
  end
  table.insert(queues, due)
end
return queues
"""
# A delivery that is already waiting keeps an earlier due time, and so its place in the queue.
_ENQUEUE = f"""
if redis.call('HEXISTS', KEYS[2], ARGV[1]) == 1 then return redis.call('HSET', KEYS[2], ARGV[1], 'woken') end
local due = (redis.call('ZSCORE', KEYS[1], ARGV[1]) or ARGV[3]) % {_QUEUE_STRIDE}
redis.call('ZADD', KEYS[1], ARGV[2] + math.min(due, tonumber(ARGV[3])), ARGV[1])
"""
# The stored value 'woken' means that the delivery was enqueued again while it was leased.
_RELEASE = """
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) ~= tonumber(ARGV[2]) then return end
local due = redis.call('HGET', KEYS[2], ARGV[1]) == 'woken' and ARGV[4] or ARGV[3]
redis.call('HDEL', KEYS[2], ARGV[1])
if due == '' then redis.call('ZREM', KEYS[1], ARGV[1]) else redis.call('ZADD', KEYS[1], due, ARGV[1]) end
"""

logger = logging.getLogger(__name__)


class DeliveryQueue(IntEnum):
    """Each has its own concurrency limit, so slow targets delay only each other. The numbers are stored."""

    FAST = 0
    UNTRIED = 1
    SLOW = 2
    MAIL = 3


SLOTS = {
    DeliveryQueue.FAST: 256,
    DeliveryQueue.UNTRIED: 128,
    DeliveryQueue.SLOW: 64,
    DeliveryQueue.MAIL: 64,
}
"""Concurrent deliveries per replica. Each limit is split evenly, so it is a multiple of PARTITIONS."""


class NextAttempt(NamedTuple):
    queue: DeliveryQueue
    time: float = 0.0
    """A time in the past means now."""


class Delivery(NamedTuple):
    kind: str
    player: str
    id: str = ""

    def __str__(self) -> str:
        return ":".join(self)


Step = Callable[[Delivery], Awaitable[NextAttempt | None]]
"""Sends at most one message, and returns when it is next due (None if idle). It may be called early."""


def schedule_keys(keys: Keys, partition: int) -> tuple[str, str]:
    """Return the keys of the due deliveries and of the leased ones."""
    return keys.partitioned(partition, "errands:due"), keys.partitioned(partition, "errands:out")


class DeliverySchedule:
    def __init__(self, store: EventStore, tick: float = TICK_SECONDS, lease: float = LEASE_SECONDS) -> None:
        self._store = store
        self._tick = tick
        self._lease = lease
        self._poll_now = asyncio.Event()
        self._closing = False
        self._running: dict[asyncio.Task[None], asyncio.Task[Any]] = {}
        self._busy: Counter[DeliveryQueue] = Counter()

    async def enqueue(self, delivery: Delivery, queue: DeliveryQueue) -> None:
        await self._script(_ENQUEUE, delivery, _score(queue, 0), _ms(time.time()))
        self._poll_now.set()

    async def run(self, steps: Mapping[str, Step]) -> None:
        """Run until cancelled, surviving Redis outages."""
        polling = asyncio.create_task(self._poll(steps))
        try:
            await asyncio.shield(polling)
        finally:
            # Cancel only the steps. Each lease is still released, so that a restart need not wait for it.
            self._closing = True
            self._poll_now.set()
            await asyncio.wait([polling])
            await stop(*self._running.values())
            await asyncio.gather(*self._running)

    async def _poll(self, steps: Mapping[str, Step]) -> None:
        while not self._closing:
            self._poll_now.clear()
            with suppress(Unavailable):
                await self._take(steps)
            with suppress(TimeoutError):
                async with asyncio.timeout(self._tick):
                    await self._poll_now.wait()

    async def _take(self, steps: Mapping[str, Step]) -> None:
        shares = {queue: (slots - self._busy[queue]) // PARTITIONS for queue, slots in SLOTS.items()}
        now = time.time()
        lease = now + self._lease
        values: list[int] = []
        for queue, share in shares.items():
            values += _score(queue, 0), _score(queue, now), _score(queue, lease), share
        pipeline = self._store.redis.pipeline(transaction=False)
        for partition in range(PARTITIONS):
            pipeline.eval(_TAKE, 2, *schedule_keys(self._store.keys, partition), *values)
        with translate_redis_errors():
            taken = await pipeline.execute()
        for queues in taken:
            for (queue, share), due in zip(shares.items(), queues, strict=True):
                for name in due:
                    self._start(Delivery(*name.decode().split(":")), steps, NextAttempt(queue, lease))
                if due and len(due) == share:
                    self._poll_now.set()

    def _start(self, delivery: Delivery, steps: Mapping[str, Step], lease: NextAttempt) -> None:
        self._busy[lease.queue] += 1
        step: asyncio.Task[Any] = asyncio.ensure_future(steps[delivery.kind](delivery))
        task = asyncio.create_task(self._release(delivery, step, lease))
        self._running[task] = step
        task.add_done_callback(self._running.pop)

    async def _release(self, delivery: Delivery, step: asyncio.Task[Any], lease: NextAttempt) -> None:
        await asyncio.wait([step])
        now = time.time()
        try:
            again = NextAttempt(lease.queue) if step.cancelled() else step.result()
        except Unavailable:
            again = NextAttempt(lease.queue, now + 1)
        except Exception:
            logger.exception("The delivery %s will be tried again", delivery)
            again = NextAttempt(lease.queue, now + self._lease)
        queue = (again or lease).queue
        due = _score(queue, max(again.time, now)) if again else ""
        try:
            with suppress(Unavailable):
                await self._script(_RELEASE, delivery, _score(*lease), due, _score(queue, now))
        finally:
            self._busy[lease.queue] -= 1
            self._poll_now.set()

    async def _script(self, script: str, delivery: Delivery, *values: Any) -> None:
        keys = schedule_keys(self._store.keys, account_stream(delivery.player).partition)
        with translate_redis_errors():
            await self._store.redis.eval(script, 2, *keys, str(delivery), *values)


def _score(queue: DeliveryQueue, seconds: float) -> int:
    return queue * _QUEUE_STRIDE + _ms(seconds)


def _ms(seconds: float) -> int:
    return int(seconds * 1000)
