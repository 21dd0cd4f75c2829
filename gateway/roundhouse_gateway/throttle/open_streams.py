"""How many streams each caller has open, at all gateways together.

A gateway keeps its own counts, and copies them to a hash in Redis for others to read. The hash is a lease:
it is rewritten every few seconds, which repairs a lost write, and it expires when its gateway has died.
"""

import asyncio
import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress

from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_gateway.throttle.buckets import REDIS_SECONDS
from roundhouse_kernel.errors import TooOften, Unavailable

RETRY_SECONDS = 5
LEASE_SECONDS = 10
RENEWAL_SECONDS = 3

# KEYS: the set of leases, and ours. All share a hash tag. Returns the other gateways' count for each name.
_PUBLISH = """
local ttl, rewrite = ARGV[1], ARGV[2] == '1'
if rewrite then redis.call('DEL', KEYS[2]) end
local others, elsewhere = {}, {}
for _, lease in ipairs(redis.call('SMEMBERS', KEYS[1])) do
  if redis.call('EXISTS', lease) == 0 then redis.call('SREM', KEYS[1], lease)
  elseif lease ~= KEYS[2] then table.insert(others, lease) end
end
for i = 3, #ARGV, 2 do
  local who, count = ARGV[i], ARGV[i + 1]
  if count == '0' then redis.call('HDEL', KEYS[2], who) else redis.call('HSET', KEYS[2], who, count) end
  if not rewrite then
    local sum = 0
    for _, lease in ipairs(others) do sum = sum + (redis.call('HGET', lease, who) or 0) end
    table.insert(elsewhere, sum)
  end
end
if redis.call('EXPIRE', KEYS[2], ttl) == 1 then
  redis.call('SADD', KEYS[1], KEYS[2])
  redis.call('EXPIRE', KEYS[1], ttl)
end
return elsewhere
"""


class OpenStreams:
    def __init__(self, store: EventStore) -> None:
        self._keys = [
            store.keys.prefixed("{streams}:leases"),
            store.keys.prefixed(f"{{streams}}:lease:{secrets.token_hex(8)}"),
        ]
        self._script = store.redis.register_script(_PUBLISH)
        self._open: Counter[str] = Counter()
        self._released: set[str] = set()
        self._any_released = asyncio.Event()

    async def hold(self, limits: Mapping[str, int]) -> None:
        """Counts a stream under each name until the current task ends, or raises TooOften.

        Every transport serves a request in its own task, so the count drops however the stream ends, even if
        it never starts.
        """
        here = [self._open[who] for who in limits]
        _require_room(here, limits.values())
        task = asyncio.current_task()
        assert task
        self._open.update(limits.keys())
        task.add_done_callback(lambda _: self._release(limits))
        if elsewhere := await self._publish(limits):
            _require_room(map(sum, zip(here, elsewhere, strict=True)), limits.values())

    async def keep_lease(self) -> None:
        """Publishes this gateway's counts until cancelled."""
        clock = asyncio.get_running_loop().time
        while True:
            renewal = clock() + RENEWAL_SECONDS
            while clock() < renewal:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(renewal):
                        await self._any_released.wait()
                self._any_released.clear()
                released, self._released = self._released, set()
                await self._publish(released)
            await self._publish(self._open, rewrite=True)

    async def _publish(self, names: Collection[str], *, rewrite: bool = False) -> list[int]:
        """Returns the other gateways' counts. While Redis is down it returns none, so each counts alone."""
        if names:
            counts = [part for who in names for part in (who, str(self._open[who]))]
            with suppress(Unavailable), translate_redis_errors():
                async with asyncio.timeout(REDIS_SECONDS):
                    return list(await self._script(self._keys, [LEASE_SECONDS, int(rewrite), *counts]))
        return []

    def _release(self, names: Collection[str]) -> None:
        for who in names:
            self._open[who] -= 1
            if not self._open[who]:
                del self._open[who]
        self._released.update(names)
        self._any_released.set()


def _require_room(counts: Iterable[int], limits: Iterable[int]) -> None:
    for count, limit in zip(counts, limits, strict=True):
        if count >= limit:
            raise TooOften(
                "too_many_streams",
                "At most {most} streams may be open at once. Close one, or try again in {seconds} s.",
                most=limit,
                seconds=RETRY_SECONDS,
            )
