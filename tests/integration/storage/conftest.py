import secrets

import pytest

from roundhouse_eventstore.streams.store import EventStore
from tests.support.archive.helpers import Site


@pytest.fixture
async def new_site(redis_url, tmp_path):
    """Opens an empty store, with a SQLite archive by default."""
    stores = []

    def new_site(archive_url=None, url=redis_url):
        prefix = f"test-{secrets.token_hex(4)}"
        archive_url = f"sqlite:///{tmp_path}/{prefix}.sqlite" if archive_url is None else archive_url
        stores.append(EventStore(url, prefix, archive_url=archive_url))
        return Site(stores[-1])

    yield new_site
    for each in stores:
        await each.close()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "backup"
