"""Figures about the whole event store, for monitoring."""

from typing import NamedTuple

from roundhouse_eventstore.games.index_keys import LISTS
from roundhouse_eventstore.games.notifications import NOTICES
from roundhouse_eventstore.games.parking import parked_count
from roundhouse_eventstore.games.record import TOURNAMENTS
from roundhouse_eventstore.keys import BOTS, PARTITIONS
from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_eventstore.streams.watermarks import DataLost
from roundhouse_eventstore.uptime import services_of
from roundhouse_kernel.titles import registry

_RULES_SERVICES = dict.fromkeys(service for title in registry() for service in services_of(title))
INBOXES = (*_RULES_SERVICES, BOTS, TOURNAMENTS, NOTICES, LISTS)


class StoreStats(NamedTuple):
    lost_games: int
    parked_games: int
    inbox_depths: dict[str, int]
    memory: list[tuple[int, int]]
    """For each master, the bytes that it uses and its `maxmemory`."""


async def read_stats(store: EventStore) -> StoreStats | None:
    """None if Redis has lost acknowledged appends. Raises Unavailable during an outage."""
    with translate_redis_errors():
        try:
            await store.watermarks.verify()
        except DataLost:
            return None
        depths = {}
        for inbox in INBOXES:
            keys = (store.keys.inbox(partition, inbox) for partition in range(PARTITIONS))
            depths[inbox] = await store.backend.total_length("XLEN", keys)
        reports = [await master.info("memory") for master in await store.redis.masters()]
        memory = [(report["used_memory"], report["maxmemory"]) for report in reports]
        return StoreStats(await store.losses.count(), await parked_count(store), depths, memory)
