import asyncio
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from roundhouse.local.ports import reserved_port
from roundhouse_runtime.heartbeat import heartbeat_key
from roundhouse_runtime.rpc import Channels
from roundhouse_runtime.settings import Settings
from tests.support.eventstore.helpers import PATIENCE
from tests.support.platform import environment, roundhouse
from tests.support.waiting import until

pytestmark = pytest.mark.anyio


@contextmanager
def started(name, **settings):
    variables = environment(**{f"ROUNDHOUSE_{key.upper()}": value for key, value in settings.items()})
    command = [sys.executable, "-m", f"roundhouse_{name}"]
    with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


async def ending(process):
    _, errors = await asyncio.to_thread(process.communicate, timeout=PATIENCE)
    return process.returncode, errors


async def test_a_service_without_its_settings_says_which_is_missing():
    with started("market") as market:
        status, errors = await ending(market)
    assert status == 1
    assert errors.startswith("ROUNDHOUSE_REDIS_URL is not set.")


async def test_a_service_answers_health_checks_and_ends_quietly_on_sigterm(store, redis_url):
    with reserved_port() as port:
        listen, prefix = f"127.0.0.1:{port}", store.keys.prefix
        channels = Channels(Settings(redis_url=redis_url, prefix=prefix, map_address=listen))
        with started("map", redis_url=redis_url, prefix=prefix, listen=listen) as service:
            await until(lambda: channels.is_serving("map"))
            await channels.close()
            service.send_signal(signal.SIGTERM)
            assert await ending(service) == (0, "")


async def test_a_worker_has_a_heartbeat_only_while_it_lives_and_keeps_to_its_prefix(mortal_redis, mortal_log):
    store = mortal_log.store
    assert not await store.worker_is_alive("bots")
    with started("bots", redis_url=mortal_redis.url, prefix=store.keys.prefix) as worker:
        await until(lambda: store.worker_is_alive("bots"))
        assert await store.redis.pttl(heartbeat_key(store.keys.prefix, "bots")) > 0
        assert {key.partition(b":")[0].decode() for key in await store.redis.keys()} == {store.keys.prefix}
        worker.send_signal(signal.SIGTERM)
        assert (await ending(worker))[0] == 0


def test_a_process_ends_with_the_cause_when_a_vital_thread_fails():
    program = (
        "import threading; from roundhouse_runtime.process import start_vital_thread;"
        "start_vital_thread('inbox', lambda: 1 / 0); threading.Event().wait()"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=PATIENCE)
    assert ended.returncode == 1
    assert "The inbox thread failed" in ended.stderr
    assert "ZeroDivisionError" in ended.stderr


def test_up_checks_the_settings_before_it_starts_anything(tmp_path):
    result = roundhouse("up", "--port", 0, "--data", tmp_path / "data", ROUNDHOUSE_LOG_FORMAT="xml")
    assert result.returncode == 1
    assert "ROUNDHOUSE_LOG_FORMAT must be text or json." in result.stderr
    assert not (tmp_path / "data").exists()


def test_without_an_endpoint_neither_the_tracer_nor_its_exporter_is_imported():
    """OpenTelemetry's metrics are another matter: redis-py imports them whenever they are installed."""
    program = (
        "import sys, roundhouse_gateway.__main__, roundhouse_runtime.celery.workers;"
        "from roundhouse_runtime.process import run;"
        "tracing = 'opentelemetry.sdk.trace', 'opentelemetry.exporter';"
        "run(lambda _: print([name for name in sys.modules if name.startswith(tracing)]))"
    )
    ours = environment(ROUNDHOUSE_REDIS_URL="redis://127.0.0.1", OTEL_EXPORTER_OTLP_ENDPOINT="")
    assert subprocess.check_output([sys.executable, "-c", program], env=ours, text=True) == "[]\n"
