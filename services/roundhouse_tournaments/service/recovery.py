"""Makes every tournament due after an outage, so that postponed times are announced at once."""

import asyncio
from contextlib import suppress

from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.keys import PARTITIONS
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_eventstore.uptime import last_recovery
from roundhouse_kernel.errors import Unavailable

POLL_SECONDS = 1.0

_ALL_DUE_NOW = "redis.call('ZUNIONSTORE', KEYS[1], 1, KEYS[1], 'WEIGHTS', 0)"


async def requeue_after_outages(store: EventStore) -> None:
    seen = 0.0
    while True:
        with suppress(Unavailable), translate_redis_errors():
            if (recovered_at := await last_recovery(store)) != seen:
                for partition in range(PARTITIONS):
                    await store.redis.eval(_ALL_DUE_NOW, 1, store.keys.due(partition, TOURNAMENTS))
                seen = recovered_at
        await asyncio.sleep(POLL_SECONDS)
