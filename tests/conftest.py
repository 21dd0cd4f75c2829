"""The real parts that tests share. Each starts once a run, so a test keeps to keys and games of its own."""

import pytest

from tests.support.platform import Platform
from tests.support.redis_server import running_redis

pytest_plugins = ["tests.support.recorded.plugin"]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Runs last the files that need the shared platform, since it uses a fifth of a core even when idle."""
    sharing = {item.path for item in items if {"platform", "site"} & set(item.fixturenames)}
    items.sort(key=lambda item: item.path in sharing)


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with running_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture(scope="session")
def platform(tmp_path_factory):
    """A whole platform: `.url`, `.data`, `.pids`. To kill a part, start your own."""
    with Platform(tmp_path_factory.mktemp("platform")) as running:
        yield running
