from contextlib import ExitStack, closing

import pytest

from roundhouse_eventstore.streams.store import EventStore
from tests.support.accounts.helpers import AccountServices, storage_url
from tests.support.gateway.visitor import Visitor


@pytest.fixture(scope="session")
def visitor(platform):
    """Makes a guest with the given name, or an anonymous client without one."""
    with ExitStack() as stack:
        yield lambda name=None: stack.enter_context(closing(Visitor(platform.url, name)))


@pytest.fixture(scope="session")
def stranger(visitor):
    return visitor()


@pytest.fixture
async def lobby(store):
    return AccountServices(store)


@pytest.fixture
async def platform_store(platform):
    store = EventStore(storage_url(platform), "roundhouse")
    yield store
    await store.close()
