import secrets

import pytest

from roundhouse_events.log.store import Store
from tests.accounts.support import Desk, storage_url
from tests.gateway.conftest import stranger, visitor  # noqa: F401


@pytest.fixture
async def desk(redis_url):
    store = Store(redis_url, f"test-{secrets.token_hex(4)}")
    yield Desk(store)
    await store.close()


@pytest.fixture
async def platform_store(platform):
    store = Store(storage_url(platform), "roundhouse")
    yield store
    await store.close()
