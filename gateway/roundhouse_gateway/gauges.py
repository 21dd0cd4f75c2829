"""The state of the whole platform, read from Redis when metrics are asked for."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from prometheus_client import Gauge

from roundhouse_eventstore.games.index_keys import LISTS
from roundhouse_eventstore.games.notifications import NOTICES
from roundhouse_eventstore.games.parking import parked_count
from roundhouse_eventstore.games.record import BOTS, TOURNAMENTS
from roundhouse_eventstore.keys import PARTITIONS
from roundhouse_eventstore.streams.store import Store, reaching_redis
from roundhouse_eventstore.streams.watermarks import DataLost
from roundhouse_gateway.health import WORKERS
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.settings import Settings

FRESH_SECONDS = 1.0
"""However often the public asks, Redis is asked no more often than this."""
READ_SECONDS = 3.0
QUEUES = (*WORKERS, "routing-analysis", "routing-jobs")
INBOXES = ("market", "map", "operations", "civilization", BOTS, TOURNAMENTS, NOTICES, LISTS)

REDIS_UP = Gauge("roundhouse_redis_up", "Whether the last reading of a Redis worked.", ["redis"])
MEMORY = Gauge("roundhouse_redis_memory_bytes", "The memory that a master of the log uses.", ["node"])
MOST_MEMORY = Gauge("roundhouse_redis_max_memory_bytes", "Its maxmemory, or 0 for none.", ["node"])
QUEUE_DEPTH = Gauge("roundhouse_queue_depth", "Tasks that no worker has taken yet.", ["queue"])
INBOX_DEPTH = Gauge("roundhouse_inbox_depth", "Wake-ups that are not yet acknowledged.", ["inbox"])
PARKED = Gauge("roundhouse_parked_games", "Games set aside because a service kept failing on them.")
DATA_LOST = Gauge("roundhouse_redis_data_lost", "Whether Redis lacks appends that it acknowledged.")
LOST_GAMES = Gauge("roundhouse_archive_lost_games", "Finished games that the archive should hold, and lacks.")
WORKER_UP = Gauge("roundhouse_worker_up", "Whether a queue has a live worker.", ["queue"])


class Gauges:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._broker = Store(settings.broker_url, settings.prefix)
        self._loop = asyncio.get_running_loop()
        self._lock = asyncio.Lock()
        self._read_at = -FRESH_SECONDS

    async def refresh(self) -> None:
        async with self._lock:
            if time.monotonic() - self._read_at < FRESH_SECONDS:
                return
            readings = {"log": self._read_log(), "broker": self._read_broker()}
            timed = (asyncio.wait_for(reading, READ_SECONDS) for reading in readings.values())
            outcomes = await asyncio.gather(*timed, return_exceptions=True)
            self._read_at = time.monotonic()
            for redis, outcome in zip(readings, outcomes, strict=True):
                if outcome and not isinstance(outcome, Unavailable | TimeoutError):
                    raise outcome
                REDIS_UP.labels(redis).set(outcome is None)

    def refresh_from_thread(self) -> None:
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self.refresh(), self._loop).result(2 * READ_SECONDS)

    async def _read_log(self) -> None:
        store = self._store
        with reaching_redis():
            try:
                await store.watermarks.verify()
            except DataLost:
                DATA_LOST.set(1)
                raise
            DATA_LOST.set(0)
            LOST_GAMES.set(await store.losses.count())
            pipeline = store.redis.pipeline(transaction=False)
            for inbox in INBOXES:
                for partition in range(PARTITIONS):
                    pipeline.xlen(store.keys.inbox(partition, inbox))
            lengths = await pipeline.execute()
            memory = await self._memory()
        for number, inbox in enumerate(INBOXES):
            INBOX_DEPTH.labels(inbox).set(sum(lengths[number * PARTITIONS : (number + 1) * PARTITIONS]))
        MEMORY.clear()
        MOST_MEMORY.clear()
        for node, facts in memory.items():
            MEMORY.labels(node).set(facts["used_memory"])
            MOST_MEMORY.labels(node).set(facts["maxmemory"])
        PARKED.set(await parked_count(store))
        for queue in QUEUES:
            WORKER_UP.labels(queue).set(await store.worker_is_alive(queue))

    async def _memory(self) -> dict[str, Any]:
        """By number, since a node's address is not for the public."""
        masters = await self._store.redis.masters()
        return {str(number): await master.info("memory") for number, master in enumerate(masters)}

    async def _read_broker(self) -> None:
        with reaching_redis():
            for queue in QUEUES:
                waiting = await self._broker.redis.llen(f"{self._broker.keys.prefix}:celery:{queue}")
                QUEUE_DEPTH.labels(queue).set(waiting)
