import pytest

from tests.support.notices.servers import Deployment


@pytest.fixture
async def deployment(redis_url):
    deployment = Deployment(redis_url)
    yield deployment
    await deployment.store.close()
