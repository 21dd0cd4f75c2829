"""Token buckets that all gateways share in Redis."""

import asyncio
import math
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import TTLCache

from roundhouse_eventstore.streams.store import Store, reaching_redis
from roundhouse_kernel.errors import TooOften, Unavailable

KEPT_SHARES = 10_000
SHARE_SECONDS = 1
DRAWS_A_SECOND = 25
"""How often a caller at the full rate costs a call to Redis."""
REDIS_SECONDS = 0.5
OUTAGE_SECONDS = 2
"""How long requests pass uncounted once Redis has failed to answer."""

# The key holds the time, in microseconds, at which the bucket is full again, and expires then.
_DRAW = """
local interval, burst, wanted = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local clock = redis.call('TIME')
local now = clock[1] * 1e6 + clock[2]
local owed = math.max(0, (tonumber(redis.call('GET', KEYS[1])) or 0) - now)
local granted = math.min(wanted, math.floor(burst - owed / interval))
if granted < 1 then return {0, math.ceil(owed - (burst - 1) * interval)} end
owed = owed + granted * interval
redis.call('SET', KEYS[1], string.format('%.0f', now + owed), 'PX', math.ceil(owed / 1000))
return {granted, 0}
"""
# The same bucket, all or nothing. A negative amount is a refund. Gives the microseconds to wait, or 0.
_TAKE = """
local interval, burst, amount = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local clock = redis.call('TIME')
local now = clock[1] * 1e6 + clock[2]
local owed = math.max(0, (tonumber(redis.call('GET', KEYS[1])) or 0) - now) + amount * interval
if amount > 0 and owed > burst * interval then return math.ceil(owed - burst * interval) end
if owed <= 0 then redis.call('DEL', KEYS[1]) return 0 end
redis.call('SET', KEYS[1], string.format('%.0f', now + owed), 'PX', math.ceil(owed / 1000))
return 0
"""


class Rate(NamedTuple):
    name: str
    per_second: float
    burst: int

    def times(self, factor: float) -> "Rate":
        return Rate(self.name, self.per_second * factor, math.ceil(self.burst * factor))


@dataclass
class _Share:
    """What this gateway has drawn from a bucket and not yet spent."""

    left: int = 0
    empty_until: float = 0
    drawing: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Requests that come together share one draw, or they would empty the bucket for nothing."""


class Buckets:
    """A gateway draws several requests' worth at once and remembers an empty bucket, to spare Redis."""

    def __init__(self, store: Store) -> None:
        self._keys = store.keys
        self._script = store.redis.register_script(_DRAW)
        self._take = store.redis.register_script(_TAKE)
        self._shares: TTLCache[tuple[str, str], _Share] = TTLCache(KEPT_SHARES, SHARE_SECONDS)
        self._uncounted_until = 0.0

    async def spend(self, rate: Rate, who: str) -> None:
        """Counts one request, or raises TooOften."""
        try:
            share = self._shares[rate.name, who]
        except KeyError:
            share = self._shares[rate.name, who] = _Share()
        if not share.left:
            async with share.drawing:
                if not share.left and time.monotonic() >= share.empty_until:
                    share.left, wait = await self._draw(rate, who)
                    share.empty_until = time.monotonic() + wait
        if not share.left:
            seconds = max(1, math.ceil(share.empty_until - time.monotonic()))
            raise TooOften("rate_limited", "Too many requests. Try again in {seconds} s.", seconds=seconds)
        share.left -= 1

    async def take(self, rate: Rate, who: str, amount: int) -> int:
        """Counts many at once, or none. Gives the seconds until there is room for them, or 0."""
        with reaching_redis():
            wait: int = await self._take(
                [self._keys.bucket(rate.name, who)], [1e6 / rate.per_second, rate.burst, amount]
            )
        return math.ceil(wait / 1e6)

    async def _draw(self, rate: Rate, who: str) -> tuple[int, float]:
        """How many requests are granted and, if none is, the seconds until one will be."""
        if time.monotonic() < self._uncounted_until:
            return 1, 0
        arguments = 1e6 / rate.per_second, rate.burst, math.ceil(rate.per_second / DRAWS_A_SECOND)
        try:
            with reaching_redis():
                async with asyncio.timeout(REDIS_SECONDS):
                    granted, wait = await self._script([self._keys.bucket(rate.name, who)], arguments)
        except Unavailable:
            self._uncounted_until = time.monotonic() + OUTAGE_SECONDS
            return 1, 0
        return granted, wait / 1e6
