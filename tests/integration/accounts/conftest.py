import secrets

import pytest

from roundhouse_eventstore.streams.store import Store
from tests.support.accounts.helpers import AccountServices, storage_url


@pytest.fixture
async def lobby(redis_url):
    store = Store(redis_url, f"test-{secrets.token_hex(4)}")
    yield AccountServices(store)
    await store.close()


@pytest.fixture
async def platform_store(platform):
    store = Store(storage_url(platform), "roundhouse")
    yield store
    await store.close()
