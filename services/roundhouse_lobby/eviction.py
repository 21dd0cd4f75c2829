"""Refusing a Redis that may delete games, for a platform that `roundhouse up` did not start."""

import asyncio
from contextlib import suppress

from roundhouse_events.errors import Unavailable
from roundhouse_events.log.store import Store, reaching_redis
from roundhouse_events.settings import SettingsError

RETRY_SECONDS = 0.5


async def refuse_eviction(store: Store) -> None:
    """Waits until every master has answered."""
    while True:
        with suppress(Unavailable), reaching_redis():
            for master in await store.redis.masters():
                policy = (await master.info("memory")).get("maxmemory_policy", "noeviction")
                if policy != "noeviction":
                    raise SettingsError(
                        "The Redis at ROUNDHOUSE_REDIS_URL may evict games: "
                        f"its maxmemory-policy is {policy}. Set it to noeviction."
                    )
            return
        await asyncio.sleep(RETRY_SECONDS)
