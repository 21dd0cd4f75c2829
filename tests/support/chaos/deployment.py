"""Two replicas of every part, as this run's own children, with a proxy in front of each that listens."""

import asyncio
import signal
import subprocess
import sys
from contextlib import ExitStack, asynccontextmanager

import httpx

from roundhouse.local.parts import GATEWAY, module_of
from roundhouse.local.ports import HOST, reserved_port
from roundhouse_runtime.settings import SERVICES
from tests.support.chaos.proxy import Proxy
from tests.support.platform import environment
from tests.support.redis_topologies import running_cluster, running_sentinel, running_single

WORKERS = "bots", "routing"
PREFIX = "chaos"
ARCHIVE = "archive.sqlite"
DOWN_AFTER_MS = 2500
"""Long enough that a busy machine alone starts no failover."""
START_SECONDS = 240


class Replica:
    def __init__(self, part, number, folder, stack):
        self.part, self.name = part, f"{part}-{number}"
        self.kind = "gateway" if part == GATEWAY else "worker" if part in WORKERS else "service"
        self.port, self.probes = (stack.enter_context(reserved_port()) for _ in range(2))
        self.proxy = None if part in WORKERS else Proxy(self.port)
        self.log = folder / f"{self.name}.log"
        self.process = None

    def start(self, settings=None):
        self._settings = settings or self._settings
        own = {"LISTEN": f"{HOST}:{self.port}", "METRICS_LISTEN": f"{HOST}:{self.probes}"}
        variables = {f"ROUNDHOUSE_{name}": value for name, value in (self._settings | own).items()}
        with self.log.open("ab") as log:
            command = [sys.executable, "-P", "-m", module_of(self.part)]
            self.process = subprocess.Popen(command, env=environment(**variables), stdout=log, stderr=log)

    def ending(self):
        """None while it runs."""
        if (status := self.process.poll()) is not None:
            return f"{self.name} ended by itself with status {status}:\n{self.log.read_text()[-4000:]}"
        return None

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)


class Site:
    def __init__(self, redis, replicas, http):
        self.redis, self.replicas, self._http = redis, replicas, http
        self.gateways = [f"http://{each.proxy.address}" for each in replicas if each.part == GATEWAY]

    async def ready(self, replica):
        async with asyncio.timeout(START_SECONDS):
            while not await self._answers(f"http://{HOST}:{replica.probes}/readyz"):
                assert not replica.ending(), replica.ending()
                await asyncio.sleep(0.25)

    async def _answers(self, url):
        try:
            return (await self._http.get(url)).is_success
        except httpx.TransportError:
            return False


@asynccontextmanager
async def running_site(folder, topology):
    with ExitStack() as stack:
        redis, settings = _redis(folder, topology, stack)
        settings |= {"ARCHIVE_URL": f"sqlite:///{folder / ARCHIVE}", "ARCHIVE_AFTER_SECONDS": "0"}
        parts = GATEWAY, *SERVICES, *WORKERS
        replicas = [Replica(part, number, folder, stack) for part in parts for number in (1, 2)]
        for replica in replicas:
            if replica.proxy:
                await replica.proxy.start()
                stack.callback(replica.proxy.stop)
        for service in SERVICES:
            addresses = ",".join(each.proxy.address for each in replicas if each.part == service)
            settings[f"{service.upper()}_ADDRESS"] = f"ipv4:{addresses}"
        for replica in replicas:
            stack.callback(replica.kill)
            replica.start(settings)
        async with httpx.AsyncClient(trust_env=False) as http:
            site = Site(redis, replicas, http)
            for replica in replicas:
                await site.ready(replica)
            yield site


def _redis(folder, topology, stack):
    settings = {"PREFIX": PREFIX}
    if topology == "cluster":
        redis = stack.enter_context(running_cluster(folder, down_after_ms=DOWN_AFTER_MS))
        settings["BROKER_URL"] = stack.enter_context(running_single(folder / "broker")).url
    elif topology == "sentinel":
        redis = stack.enter_context(running_sentinel(folder, replicas=2, down_after_ms=DOWN_AFTER_MS))
    else:
        redis = stack.enter_context(running_single(folder))
    return redis, settings | {"REDIS_URL": redis.url}
