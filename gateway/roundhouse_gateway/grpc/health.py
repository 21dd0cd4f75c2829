"""The standard gRPC health service. It mirrors `/healthz` for the server and each public service."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from typing import Any

import grpc
from grpc_health.v1.health_pb2 import DESCRIPTOR, HealthCheckRequest, HealthCheckResponse

from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.telemetry import probes

SERVICE = DESCRIPTOR.services_by_name["Health"]
CACHE_SECONDS = 0.5
"""All callers share one probe for this long, so that they cannot load Redis."""

_SERVING = HealthCheckResponse(status=HealthCheckResponse.SERVING)
_NOT_SERVING = HealthCheckResponse(status=HealthCheckResponse.NOT_SERVING)
_UNKNOWN = HealthCheckResponse(status=HealthCheckResponse.SERVICE_UNKNOWN)

Probe = Callable[[], Awaitable[None]]
"""Raises Unavailable unless the gateway can serve."""


class HealthServicer:
    def __init__(self, services: Collection[str], probe: Probe) -> None:
        self._services = {"", *services}
        self._probe = probe
        self._probing = asyncio.Lock()
        self._latest, self._probed_at = _NOT_SERVING, -math.inf

    def register(self, server: grpc.aio.Server) -> None:
        """The generated function would also require `List`, which the gateway does not serve."""
        codecs: Any = HealthCheckRequest.FromString, HealthCheckResponse.SerializeToString
        methods: dict[str, Any] = {
            "Check": grpc.unary_unary_rpc_method_handler(self._check, *codecs),
            "Watch": grpc.unary_stream_rpc_method_handler(self._watch, *codecs),
        }
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(SERVICE.full_name, methods)])

    async def _check(self, request: HealthCheckRequest, context: Any) -> HealthCheckResponse:
        if request.service not in self._services:
            await context.abort(grpc.StatusCode.NOT_FOUND, "There is no such service.")
        return await self._status()

    async def _watch(self, request: HealthCheckRequest, context: Any) -> AsyncIterator[HealthCheckResponse]:
        """Ends when the gateway drains, because an open call would delay the shutdown."""
        sent = None
        while True:
            status = await self._status() if request.service in self._services else _UNKNOWN
            if status != sent:
                yield (sent := status)
            if probes.draining.is_set() and sent != _SERVING:
                return
            await asyncio.sleep(CACHE_SECONDS)

    async def _status(self) -> HealthCheckResponse:
        if probes.draining.is_set():
            return _NOT_SERVING
        async with self._probing:
            if time.monotonic() - self._probed_at >= CACHE_SECONDS:
                try:
                    await self._probe()
                    self._latest = _SERVING
                except Unavailable:
                    self._latest = _NOT_SERVING
                self._probed_at = time.monotonic()
            return self._latest
