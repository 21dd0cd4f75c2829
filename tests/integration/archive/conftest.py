import secrets

import pytest

from roundhouse_eventstore.streams.store import EventStore
from tests.support.archive.helpers import Site


@pytest.fixture(params=["sqlite", "postgresql"])
def archive_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/archive.sqlite"
    return request.getfixturevalue("postgres").new_database(f"test_{secrets.token_hex(4)}")


@pytest.fixture
async def open_site(redis_url):
    """Opens one more process's view of the same Redis keys."""
    ours, stores = f"test-{secrets.token_hex(4)}", []

    def open_site(archive_url, prefix=ours):
        stores.append(EventStore(redis_url, prefix, archive_url=archive_url))
        return Site(stores[-1])

    yield open_site
    for store in stores:
        await store.close()


@pytest.fixture
def site(open_site, archive_url):
    return open_site(archive_url)
