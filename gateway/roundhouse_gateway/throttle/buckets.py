"""Token buckets that all gateways share in Redis."""

import asyncio
import math
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import TTLCache

from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_kernel.errors import TooOften, Unavailable

BATCH_CACHE_SIZE = 10_000
BATCH_SECONDS = 1
DRAWS_PER_SECOND = 25
"""Redis calls a second for a caller at the full rate."""
REDIS_SECONDS = 0.5
OUTAGE_SECONDS = 2
"""How long requests pass uncounted once Redis has failed to answer."""

# The key holds the time, in microseconds, at which the bucket is full again, and expires then.
_DRAW = """
local interval, burst, wanted = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local clock = redis.call('TIME')
local now = clock[1] * 1e6 + clock[2]
local debt = math.max(0, (tonumber(redis.call('GET', KEYS[1])) or 0) - now)
local granted = math.min(wanted, math.floor(burst - debt / interval))
if granted < 1 then return {0, math.ceil(debt - (burst - 1) * interval)} end
debt = debt + granted * interval
redis.call('SET', KEYS[1], string.format('%.0f', now + debt), 'PX', math.ceil(debt / 1000))
return {granted, 0}
"""
# The same bucket, all or nothing. A negative amount is a refund. Returns the microseconds to wait, or 0.
_TAKE = """
local interval, burst, amount = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local clock = redis.call('TIME')
local now = clock[1] * 1e6 + clock[2]
local debt = math.max(0, (tonumber(redis.call('GET', KEYS[1])) or 0) - now) + amount * interval
if amount > 0 and debt > burst * interval then return math.ceil(debt - burst * interval) end
if debt <= 0 then redis.call('DEL', KEYS[1]) return 0 end
redis.call('SET', KEYS[1], string.format('%.0f', now + debt), 'PX', math.ceil(debt / 1000))
return 0
"""


class RateLimit(NamedTuple):
    name: str
    per_second: float
    burst: int

    def times(self, factor: float) -> "RateLimit":
        return RateLimit(self.name, self.per_second * factor, math.ceil(self.burst * factor))


@dataclass
class _Batch:
    """Tokens that this gateway has drawn from a bucket and not yet spent."""

    left: int = 0
    empty_until: float = 0
    drawing: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Concurrent requests share one draw, since a batch for each would empty the bucket."""


class TokenBuckets:
    """To spare Redis, a gateway draws tokens in batches and remembers that a bucket is empty."""

    def __init__(self, store: EventStore) -> None:
        self._keys = store.keys
        self._draw_script = store.redis.register_script(_DRAW)
        self._take_script = store.redis.register_script(_TAKE)
        self._batches: TTLCache[tuple[str, str], _Batch] = TTLCache(BATCH_CACHE_SIZE, BATCH_SECONDS)
        self._uncounted_until = 0.0

    async def spend(self, rate: RateLimit, who: str) -> None:
        """Counts one request, or raises TooOften."""
        try:
            batch = self._batches[rate.name, who]
        except KeyError:
            batch = self._batches[rate.name, who] = _Batch()
        if not batch.left:
            async with batch.drawing:
                if not batch.left and time.monotonic() >= batch.empty_until:
                    batch.left, wait = await self._draw(rate, who)
                    batch.empty_until = time.monotonic() + wait
        if not batch.left:
            seconds = max(1, math.ceil(batch.empty_until - time.monotonic()))
            raise TooOften("rate_limited", "Too many requests. Try again in {seconds} s.", seconds=seconds)
        batch.left -= 1

    async def take(self, rate: RateLimit, who: str, amount: int) -> int:
        """Takes the whole amount or nothing. Returns 0, or the seconds until the amount is available."""
        with translate_redis_errors():
            wait: int = await self._take_script(
                [self._key(rate, who)], [1e6 / rate.per_second, rate.burst, amount]
            )
        return math.ceil(wait / 1e6)

    async def _draw(self, rate: RateLimit, who: str) -> tuple[int, float]:
        """How many requests are granted and, if none is, the seconds until one will be."""
        if time.monotonic() < self._uncounted_until:
            return 1, 0
        arguments = 1e6 / rate.per_second, rate.burst, math.ceil(rate.per_second / DRAWS_PER_SECOND)
        try:
            with translate_redis_errors():
                async with asyncio.timeout(REDIS_SECONDS):
                    granted, wait = await self._draw_script([self._key(rate, who)], arguments)
        except Unavailable:
            self._uncounted_until = time.monotonic() + OUTAGE_SECONDS
            return 1, 0
        return granted, wait / 1e6

    def _key(self, rate: RateLimit, who: str) -> str:
        return self._keys.prefixed(f"rates:{rate.name}:{who}")
