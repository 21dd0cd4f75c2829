import secrets

import pytest

from roundhouse.local.folder import DataFolder
from roundhouse.local.ports import reserved_port
from roundhouse.local.store import own_store
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.store import Store
from tests.log.support import MortalRedis


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def store(redis_url):
    store = Store(redis_url, f"test-{secrets.token_hex(4)}")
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
