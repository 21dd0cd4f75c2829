"""`python -m roundhouse_gateway`"""

import asyncio
import gc
import math
from contextlib import suppress
from socket import socket

import grpc
import uvicorn

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.watcher import Watcher
from roundhouse_eventstore.streams.store import Store
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.gauges import Gauges
from roundhouse_gateway.grpc.server import grpc_server
from roundhouse_gateway.health import Health
from roundhouse_gateway.http.app import application
from roundhouse_gateway.http.connections import GuardedConnection
from roundhouse_gateway.http.request_ids import with_request_ids
from roundhouse_gateway.http.streams import LARGEST_INCOMING
from roundhouse_gateway.listeners import LISTENERS
from roundhouse_runtime import process
from roundhouse_runtime.rpc import Channels
from roundhouse_runtime.settings import Settings, SettingsError
from roundhouse_runtime.tasks import stop
from roundhouse_runtime.telemetry import probes, request_context

IDLE_SECONDS = 75
"""Longer than clients and proxies keep a connection, so that they are the ones to close it."""


class Servers(uvicorn.Server):
    """HTTP and, if it is wanted, gRPC. They drain together, and gRPC serves before any probe is answered."""

    def __init__(self, http: uvicorn.Config, twin: grpc.aio.Server | None, settings: Settings) -> None:
        super().__init__(http)
        self._twin = twin
        self._settings = settings

    async def startup(self, sockets: list[socket] | None = None) -> None:
        if self._twin:
            await self._twin.start()
        await super().startup(sockets)
        probes.ready.set()
        gc.freeze()

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        probes.draining.set()
        await asyncio.sleep(self._settings.drain_delay_seconds)
        LISTENERS.send_away()
        await asyncio.gather(
            super().shutdown(sockets),
            *([self._twin.stop(self._settings.drain_seconds)] if self._twin else []),
        )
        request_context.flush()


async def main(settings: Settings) -> None:
    host, _, port = settings.listen.rpartition(":")
    if not host:
        raise SettingsError("ROUNDHOUSE_LISTEN is not set.")
    store = Store.open(settings)
    log = GameLog(store)
    channels = Channels(settings)
    async with Watcher(log) as watcher:
        backend = Backend(log, watcher, channels, settings.variables)
        health = Health(store, channels, settings.addresses)
        gauges = Gauges(store, settings)
        probes.before_scrape.append(gauges.refresh_from_thread)
        config = uvicorn.Config(
            with_request_ids(application(backend, health, gauges, settings)),
            host=host.strip("[]"),
            port=int(port),
            http=GuardedConnection,
            ws="websockets-sansio",
            ws_max_size=LARGEST_INCOMING,
            ws_ping_interval=backend.pace.heartbeat,
            ws_ping_timeout=backend.pace.patience,
            ws_per_message_deflate=False,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=math.ceil(settings.drain_seconds),
        )
        listen = settings.grpc_listen
        twin = grpc_server(backend, listen, health.require_storage) if listen else None
        pulse = asyncio.create_task(health.keep_pulse())
        lease = asyncio.create_task(backend.gate.streams.keep_lease())
        try:
            await Servers(config, twin, settings).serve()
        finally:
            await stop(lease, pulse)


if __name__ == "__main__":
    # Uvicorn raises a signal again once it has drained.
    with suppress(KeyboardInterrupt):
        process.run(main)
