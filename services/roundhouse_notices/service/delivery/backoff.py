"""How often a stranger's server is troubled."""

import random
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from roundhouse_eventstore.streams.store import Store, reaching_redis
from roundhouse_kernel.errors import TooOften

HOUR = 3600
DAY = 24 * HOUR

_SPEND = """
if tonumber(redis.call('GET', KEYS[1]) or 0) >= tonumber(ARGV[1]) then
  return math.max(1, redis.call('TTL', KEYS[1]))
end
if redis.call('INCR', KEYS[1]) == 1 then redis.call('EXPIRE', KEYS[1], ARGV[2]) end
return 0
"""
_REFUND = "if redis.call('DECR', KEYS[1]) < 1 then redis.call('DEL', KEYS[1]) end"


@dataclass(frozen=True)
class Backoff:
    first: float = 1.0
    longest: float = HOUR
    patience: float = 3 * DAY
    """How long a webhook may fail before it is switched off."""

    def wait(self, failures: int, asked: float = 0) -> float:
        """It doubles, a little at random so that those who failed together do not return together."""
        doubled = min(self.first * 2.0 ** min(failures - 1, 32), self.longest)
        return max(doubled * random.uniform(1, 1.2), min(asked, DAY))


class Quota(NamedTuple):
    """So many uses in the time that starts with the first, counted across replicas."""

    name: str
    most: int
    seconds: int

    async def spend(self, store: Store, who: str) -> None:
        with reaching_redis():
            key = store.keys.quota(self.name, who)
            wait: Any = await store.redis.eval(_SPEND, 1, key, self.most, self.seconds)
        if wait:
            raise TooOften(
                "quota_spent", "That has been asked too often. Try again in {seconds} s.", seconds=wait
            )

    async def refund(self, store: Store, who: str) -> None:
        with reaching_redis():
            await store.redis.eval(_REFUND, 1, store.keys.quota(self.name, who))


def rfc3339(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
