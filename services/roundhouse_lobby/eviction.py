"""Refusing a Redis that may delete games, for a platform that `roundhouse up` did not start."""

import asyncio
from contextlib import suppress

from roundhouse_events.errors import Unavailable
from roundhouse_events.log.store import Store, reaching_redis
from roundhouse_events.settings import require_no_eviction

RETRY_SECONDS = 0.5


async def refuse_eviction(store: Store) -> None:
    """Waits until every master has answered."""
    while True:
        with suppress(Unavailable), reaching_redis():
            for master in await store.redis.masters():
                require_no_eviction(await master.info("memory"))
            return
        await asyncio.sleep(RETRY_SECONDS)
