"""Platform-wide gauges, read from Redis at each scrape."""

import asyncio
import time
from contextlib import suppress

from prometheus_client import Gauge

from roundhouse_eventstore.stats import read_stats
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_gateway.monitoring.health import WORKERS
from roundhouse_kernel.errors import Unavailable, service_unavailable
from roundhouse_runtime.settings import Settings

CACHE_SECONDS = 1.0
"""Scrapes within this time share one read of Redis."""
READ_SECONDS = 3.0
QUEUES = (*WORKERS, "routing-analysis", "routing-jobs")

REDIS_UP = Gauge(
    "roundhouse_redis_up",
    "Whether the last read of this Redis worked. If not, the gauges read from it are stale.",
    ["redis"],
)
MEMORY = Gauge("roundhouse_redis_memory_bytes", "Memory used by a master of the event store.", ["node"])
MAX_MEMORY = Gauge(
    "roundhouse_redis_max_memory_bytes",
    "The maxmemory of a master of the event store, or 0 for no limit.",
    ["node"],
)
QUEUE_DEPTH = Gauge(
    "roundhouse_queue_depth", "Tasks waiting for a worker. For bots, games waiting for a worker.", ["queue"]
)
INBOX_DEPTH = Gauge(
    "roundhouse_inbox_depth", "Inbox entries that their service has not yet acknowledged.", ["inbox"]
)
PARKED = Gauge("roundhouse_parked_games", "Games set aside because a service kept failing on them.")
DATA_LOST = Gauge("roundhouse_redis_data_lost", "Whether Redis lacks appends that it acknowledged.")
LOST_GAMES = Gauge("roundhouse_archive_lost_games", "Finished games that the archive should hold, and lacks.")
WORKER_UP = Gauge("roundhouse_worker_up", "Whether a queue has a live worker.", ["queue"])


class Gauges:
    def __init__(self, store: EventStore, settings: Settings) -> None:
        self._store = store
        self._broker = EventStore(settings.broker_url, settings.prefix)
        self._loop = asyncio.get_running_loop()
        self._lock = asyncio.Lock()
        self._read_at = -CACHE_SECONDS

    async def refresh(self) -> None:
        async with self._lock:
            if time.monotonic() - self._read_at < CACHE_SECONDS:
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
        stats = await read_stats(self._store)
        DATA_LOST.set(stats is None)
        if stats is None:
            raise service_unavailable()
        LOST_GAMES.set(stats.lost_games)
        PARKED.set(stats.parked_games)
        for inbox, depth in stats.inbox_depths.items():
            INBOX_DEPTH.labels(inbox).set(depth)
        MEMORY.clear()
        MAX_MEMORY.clear()
        # Nodes are labelled by number, because their addresses are not public.
        for node, (used, limit) in enumerate(stats.memory):
            MEMORY.labels(node).set(used)
            MAX_MEMORY.labels(node).set(limit)
        for queue in QUEUES:
            WORKER_UP.labels(queue).set(await self._store.worker_is_alive(queue))

    async def _read_broker(self) -> None:
        with translate_redis_errors():
            for queue in QUEUES:
                waiting = await self._broker.redis.llen(f"{self._broker.keys.prefix}:celery:{queue}")
                QUEUE_DEPTH.labels(queue).set(waiting)
