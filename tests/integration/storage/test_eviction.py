import asyncio
import subprocess
import sys

import pytest
from redis import Redis

from roundhouse.local.ports import reserved_port
from roundhouse_lobby.service.storage_checks import refuse_unfit_redis
from roundhouse_runtime.settings import Settings
from tests.support.platform import environment
from tests.support.redis_server import running_redis


def test_a_lobby_that_is_started_by_itself_refuses_a_redis_that_evicts(tmp_path):
    with running_redis(tmp_path) as url, reserved_port() as port:
        Redis.from_url(url).config_set("maxmemory-policy", "volatile-lru")
        settings = environment(ROUNDHOUSE_REDIS_URL=url, ROUNDHOUSE_LISTEN=f"127.0.0.1:{port}")
        command = [sys.executable, "-m", "roundhouse_lobby"]
        result = subprocess.run(command, env=settings, capture_output=True, text=True, timeout=40)
    assert "maxmemory-policy is volatile-lru. Set it to noeviction." in result.stderr
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)


@pytest.mark.anyio
async def test_a_redis_that_does_not_evict_passes(redis_url):
    await asyncio.wait_for(
        refuse_unfit_redis(Settings.from_environment({"ROUNDHOUSE_REDIS_URL": redis_url})), 60
    )
