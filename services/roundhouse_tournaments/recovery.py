"""Waking the tournaments after an outage, so that they announce their new times at once."""

import asyncio
import time
from contextlib import suppress

from roundhouse_events.errors import Unavailable
from roundhouse_events.log.keys import PARTITIONS
from roundhouse_events.log.pulse import uptime
from roundhouse_events.log.record import TOURNAMENTS
from roundhouse_events.log.store import Store, reaching_redis

LOOK_SECONDS = 1.0

_ALL_DUE_NOW = "redis.call('ZUNIONSTORE', KEYS[1], 1, KEYS[1], 'WEIGHTS', 0)"


async def wake_after_outages(store: Store) -> None:
    """Until cancelled."""
    seen = 0.0
    while True:
        with suppress(Unavailable), reaching_redis():
            last_beat, outages = await uptime(store, seen, time.time())
            if ended := [outage.end for outage in outages if outage.end <= last_beat]:
                for partition in range(PARTITIONS):
                    await store.redis.eval(_ALL_DUE_NOW, 1, store.keys.due(partition, TOURNAMENTS))
                seen = ended[-1]
        await asyncio.sleep(LOOK_SECONDS)
