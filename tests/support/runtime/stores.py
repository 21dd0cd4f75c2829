"""Event stores on a Redis of a test's own."""

import asyncio
from contextlib import asynccontextmanager, suppress

from redis import RedisError

from roundhouse_eventstore.streams.store import EventStore
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.settings import Settings
from tests.support.eventstore.helpers import CHAT, PATIENCE, lines
from tests.support.redis_topologies import TOPOLOGIES


def settings(url, **others):
    given = {"REDIS_URL": url, **others}
    return Settings.from_environment({f"ROUNDHOUSE_{name}": value for name, value in given.items()})


@asynccontextmanager
async def opened(url, **others):
    store = EventStore.open(settings(url, **others))
    try:
        yield store
    finally:
        await store.close()


async def say(store):
    await store.append(CHAT, lines("hello"), after=await store.head(CHAT))


@asynccontextmanager
async def replicated(kind, folder, **options):
    with TOPOLOGIES[kind](folder, **options) as redis:
        store = EventStore(redis.url, "test", replicas=1)
        try:
            yield redis, store
        finally:
            await store.close()


async def insisting(attempt):
    """Retries until the attempt succeeds, as a client does after a 503."""
    async with asyncio.timeout(2 * PATIENCE):
        while True:
            with suppress(Unavailable, RedisError):
                return await attempt()
            await asyncio.sleep(0.05)
