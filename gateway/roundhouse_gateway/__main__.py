"""`python -m roundhouse_gateway`"""

import asyncio
import gc
import math
from contextlib import suppress
from socket import socket

import grpc
import uvicorn

from roundhouse_eventstore.reader import GameReader
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_gateway.backend import Backend
from roundhouse_gateway.grpc.server import grpc_server
from roundhouse_gateway.http.app import application
from roundhouse_gateway.http.connections import GuardedConnection
from roundhouse_gateway.http.request_ids import with_request_ids
from roundhouse_gateway.http.streams import MAX_WEBSOCKET_MESSAGE_BYTES
from roundhouse_gateway.live.listeners import LISTENERS
from roundhouse_gateway.monitoring.gauges import Gauges
from roundhouse_gateway.monitoring.health import HealthChecker
from roundhouse_runtime import process
from roundhouse_runtime.rpc import Channels
from roundhouse_runtime.settings import Settings, SettingsError
from roundhouse_runtime.tasks import stop
from roundhouse_runtime.telemetry import probes, request_context

IDLE_SECONDS = 75
"""Longer than clients and proxies keep an idle connection, so that they close it first."""


class GatewayServer(uvicorn.Server):
    """Also runs the optional gRPC server, which starts before any probe passes and drains with HTTP."""

    def __init__(self, http: uvicorn.Config, rpc_server: grpc.aio.Server | None, settings: Settings) -> None:
        super().__init__(http)
        self._rpc_server = rpc_server
        self._settings = settings

    async def startup(self, sockets: list[socket] | None = None) -> None:
        if self._rpc_server:
            await self._rpc_server.start()
        await super().startup(sockets)
        probes.ready.set()
        gc.freeze()

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        probes.draining.set()
        await asyncio.sleep(self._settings.drain_delay_seconds)
        LISTENERS.close_all()
        await asyncio.gather(
            super().shutdown(sockets),
            *([self._rpc_server.stop(self._settings.drain_seconds)] if self._rpc_server else []),
        )
        request_context.flush()


async def main(settings: Settings) -> None:
    host, _, port = settings.listen.rpartition(":")
    if not host:
        raise SettingsError("ROUNDHOUSE_LISTEN is not set.")
    store = EventStore.open(settings)
    channels = Channels(settings)
    async with GameReader(store) as games:
        backend = Backend(store, games, channels, settings)
        health = HealthChecker(store, channels, settings.addresses)
        gauges = Gauges(store, settings)
        probes.before_scrape.append(gauges.refresh_from_thread)
        config = uvicorn.Config(
            with_request_ids(application(backend, health, gauges, settings)),
            host=host.strip("[]"),
            port=int(port),
            http=GuardedConnection,
            ws="websockets-sansio",
            ws_max_size=MAX_WEBSOCKET_MESSAGE_BYTES,
            ws_ping_interval=backend.stream_timing.heartbeat,
            ws_ping_timeout=backend.stream_timing.stall_timeout,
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
        rpc_server = grpc_server(backend, listen, health.require_storage) if listen else None
        uptime = asyncio.create_task(health.record_uptime())
        lease = asyncio.create_task(backend.limiter.open_streams.keep_lease())
        try:
            await GatewayServer(config, rpc_server, settings).serve()
        finally:
            await stop(lease, uptime)


if __name__ == "__main__":
    # Uvicorn raises a signal again once it has drained.
    with suppress(KeyboardInterrupt):
        process.run(main)
