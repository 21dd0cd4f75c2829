import asyncio
import inspect
import subprocess
import sys
from contextlib import ExitStack, closing, suppress

import httpx
import psutil
import pytest

from roundhouse.client import AsyncClient, Client
from roundhouse.local.ports import HOST, reserved_port
from tests.support.relay import Relay
from tests.support.waiting import eventually


class OnLoop:
    """Drives an AsyncClient on a real event loop, so that one test reads the same for both clients."""

    def __init__(self, runner, client):
        self._runner, self._client, self.url = runner, client, client.url

    def __getattr__(self, name):
        def method(*arguments, **named):
            result = getattr(self._client, name)(*arguments, **named)
            return self._each(result) if inspect.isasyncgen(result) else self._runner.run(result)

        return method() if name in ("token", "player") else method

    def _each(self, items):
        loop = self._runner.get_loop()
        try:
            while (item := loop.run_until_complete(anext(items, None))) is not None:
                yield item
        finally:
            if not loop.is_closed():
                loop.run_until_complete(items.aclose())


@pytest.fixture(params=["blocking", "async"])
def connect(request, monkeypatch):
    """Makes clients of one kind, and closes them after the test."""
    monkeypatch.delenv("ROUNDHOUSE_TOKEN", raising=False)
    with asyncio.Runner() as runner, ExitStack() as made:

        def make(*arguments, **named):
            if request.param == "blocking":
                return made.enter_context(Client(*arguments, **named))
            return made.enter_context(closing(OnLoop(runner, AsyncClient(*arguments, **named))))

        yield make


@pytest.fixture
def client(connect, platform):
    return connect(platform.url, name="Cleo")


@pytest.fixture
def relay(platform):
    with Relay(platform.url) as relay:
        yield relay


@pytest.fixture(scope="session")
def frail(platform):
    """A second gateway, with low limits, quick heartbeats and a relay on its way to the lobby."""
    settings = psutil.Process(platform.pids["gateway"]).environ()
    with (
        reserved_port() as port,
        reserved_port() as grpc_port,
        Relay(settings["ROUNDHOUSE_LOBBY_ADDRESS"]) as lobby,
    ):
        settings |= {
            "ROUNDHOUSE_LISTEN": f"{HOST}:{port}",
            "ROUNDHOUSE_GRPC_LISTEN": f"{HOST}:{grpc_port}",
            "ROUNDHOUSE_LOBBY_ADDRESS": lobby.address,
            "ROUNDHOUSE_RATE_LIMIT": "0.02",
            "ROUNDHOUSE_HEARTBEAT_SECONDS": "0.1",
        }

        def is_up():
            with suppress(httpx.TransportError):
                return httpx.get(f"http://{HOST}:{port}/livez", trust_env=False).is_success

        with subprocess.Popen([sys.executable, "-m", "roundhouse_gateway"], env=settings) as process:
            try:
                eventually(is_up)
                yield f"http://{HOST}:{port}", lobby
            finally:
                process.kill()
