import pytest


@pytest.fixture(scope="session")
def redis_url(topology_url, redis_url):
    """Every test here that takes the shared Redis runs on each topology."""
    return topology_url or redis_url
