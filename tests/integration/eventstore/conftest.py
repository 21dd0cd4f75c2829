import secrets

import pytest

from roundhouse.local.folder import DataFolder
from roundhouse.local.ports import reserved_port
from roundhouse.local.store import own_store
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.streams.store import Store
from roundhouse_runtime.redis.address import SINGLE, Address
from tests.support.eventstore.helpers import MortalRedis
from tests.support.redis_topologies import TOPOLOGIES


@pytest.fixture(scope="session", params=["single", "sentinel", "cluster"])
def redis_url(request, redis_url, tmp_path_factory):
    """Every test here that takes the shared Redis runs on each topology. No master is failed for slowness."""
    if request.param == "single":
        yield redis_url
        return
    with TOPOLOGIES[request.param](tmp_path_factory.mktemp(request.param), down_after_ms=60_000) as redis:
        yield redis.url


@pytest.fixture
async def store(redis_url):
    replicas = int(Address.parse(redis_url).kind != SINGLE)
    store = Store(redis_url, f"test-{secrets.token_hex(4)}", replicas=replicas)
    yield store
    await store.close()


@pytest.fixture
def log(store):
    return GameLog(store)


@pytest.fixture
def mortal_redis(tmp_path):
    folder = DataFolder(tmp_path)
    with folder.locked(), reserved_port() as port:
        redis = MortalRedis(own_store(folder, port))
        redis.start()
        yield redis
        redis.kill()


@pytest.fixture
async def mortal_log(mortal_redis):
    store = Store(mortal_redis.url, "test")
    yield GameLog(store)
    await store.close()
