"""Rate limits on the calls that make the server contact a third party."""

from typing import Any, NamedTuple

from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_kernel.errors import TooOften

_SPEND = """
if tonumber(redis.call('GET', KEYS[1]) or 0) >= tonumber(ARGV[1]) then
  return math.max(1, redis.call('TTL', KEYS[1]))
end
if redis.call('INCR', KEYS[1]) == 1 then redis.call('EXPIRE', KEYS[1], ARGV[2]) end
return 0
"""
_REFUND = "if redis.call('DECR', KEYS[1]) < 1 then redis.call('DEL', KEYS[1]) end"


class RateLimit(NamedTuple):
    """A fixed-window rate limit, shared by all replicas. The window starts with the first use."""

    name: str
    most: int
    seconds: int

    async def spend(self, store: EventStore, who: str) -> None:
        with translate_redis_errors():
            key = store.keys.quota(self.name, who)
            wait: Any = await store.redis.eval(_SPEND, 1, key, self.most, self.seconds)
        if wait:
            raise TooOften(
                "quota_spent", "That has been asked too often. Try again in {seconds} s.", seconds=wait
            )

    async def refund(self, store: EventStore, who: str) -> None:
        with translate_redis_errors():
            await store.redis.eval(_REFUND, 1, store.keys.quota(self.name, who))
