"""Redis and in-process services, for the tests of several packages."""

import secrets
from contextlib import AsyncExitStack

import pytest

from roundhouse.local.folder import DataFolder
from roundhouse.local.ports import reserved_port
from roundhouse.local.redis_server import managed_redis
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.servicers import RulesService
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_runtime.redis.address import SINGLE, RedisAddress
from tests.support.eventstore.helpers import MortalRedis
from tests.support.postgres import running_postgres
from tests.support.redis_topologies import TOPOLOGIES
from tests.support.runtime import relay
from tests.support.runtime.services import Services


@pytest.fixture(scope="session", params=["single", "sentinel", "cluster"])
def topology_url(request, tmp_path_factory):
    """Each topology in turn. None stands for the shared single Redis. No master is failed for slowness."""
    if request.param == "single":
        yield None
        return
    with TOPOLOGIES[request.param](tmp_path_factory.mktemp(request.param), down_after_ms=60_000) as redis:
        yield redis.url


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture
async def store(redis_url):
    replicas = int(RedisAddress.parse(redis_url).kind != SINGLE)
    store = EventStore(redis_url, f"test-{secrets.token_hex(4)}", replicas=replicas)
    yield store
    await store.close()


@pytest.fixture
def log(store):
    return GameLog(store)


@pytest.fixture
def mortal_redis(tmp_path):
    folder = DataFolder(tmp_path)
    with folder.locked(), reserved_port() as port:
        redis = MortalRedis(managed_redis(folder, port))
        redis.start()
        yield redis
        redis.kill()


@pytest.fixture
async def mortal_log(mortal_redis):
    store = EventStore(mortal_redis.url, "test")
    yield GameLog(store)
    await store.close()


@pytest.fixture
async def services(log, redis_url):
    async with AsyncExitStack() as stack:
        services = Services(log, redis_url, stack)
        await services.start(RulesService(relay.FOLD, relay.MARKET))
        await services.start(RulesService(relay.FOLD, relay.MAP))
        await services.start(RulesService(relay.FOLD, relay.OPERATIONS, [relay.TITLE]))
        yield services
