"""A gRPC server with health checks, the service secret and graceful shutdown."""

import asyncio
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from hmac import compare_digest
from ipaddress import ip_address
from typing import Any, cast

import grpc
from grpc_health.v1 import health_pb2_grpc
from grpc_health.v1.health import aio as health

from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.wire import write_refusal
from roundhouse_proto.service.v1.multiplexing_pb2_grpc import add_MultiplexingServiceServicer_to_server
from roundhouse_runtime.rpc.handling import Servicer, handle_call
from roundhouse_runtime.rpc.multiplexed_server import MultiplexedServer
from roundhouse_runtime.rpc.protocol import (
    CALLER_HEADER,
    CONTEXT_HEADER,
    MAX_MESSAGE_BYTES,
    REFUSAL_TRAILER,
    SECRET_HEADER,
    status_of,
)
from roundhouse_runtime.rpc.tls import server_credentials
from roundhouse_runtime.settings import Settings, SettingsError
from roundhouse_runtime.tasks import run_together
from roundhouse_runtime.telemetry import metrics, probes

Register = Callable[[grpc.aio.Server], None]
"""Adds a servicer, as `partial(add_LobbyServiceServicer_to_server, lobby)` does."""

MAX_CONNECTION_AGE_MS = 30_000
"""A client resolves a name again only when a connection ends, so this is how it finds new replicas."""

_HEALTH = "/grpc.health.v1.Health/"
_OPTIONS = [
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.so_reuseport", 0),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_ping_strikes", 0),
]


def caller_of(context: "grpc.aio.ServicerContext[Any, Any]") -> str:
    """The player whom the client authenticated and passed to `call`. Empty for an anonymous request."""
    return str(dict(tuple(context.invocation_metadata() or ())).get(CALLER_HEADER, ""))


@asynccontextmanager
async def serving(settings: Settings, servicers: Iterable[Register]) -> AsyncIterator[int]:
    """Runs a server for the length of the block, and yields its port."""
    listen = settings.listen
    if not listen:
        raise SettingsError("ROUNDHOUSE_LISTEN is not set.")
    if not (settings.service_secret or _is_loopback(listen)):
        raise SettingsError(
            f"ROUNDHOUSE_SERVICE_SECRET is not set, so anyone who reaches {listen} could act as any player."
        )
    options = [*_OPTIONS, ("grpc.max_connection_age_ms", MAX_CONNECTION_AGE_MS)]
    server = grpc.aio.server(interceptors=[_SecretInterceptor(settings.service_secret)], options=options)
    checks = health.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    multiplexer = MultiplexedServer(server)
    add_MultiplexingServiceServicer_to_server(multiplexer, server)
    for register in servicers:
        register(cast(grpc.aio.Server, multiplexer))
    try:
        if settings.service_tls:
            port = server.add_secure_port(listen, server_credentials(settings.service_tls))
        else:
            port = server.add_insecure_port(listen)
    except RuntimeError:
        raise SettingsError(f"Cannot listen at ROUNDHOUSE_LISTEN={listen!r}. Is the port taken?") from None
    await server.start()
    try:
        yield port
    finally:
        await checks.enter_graceful_shutdown()
        await server.stop(settings.drain_seconds)


async def serve(
    settings: Settings, servicers: Iterable[Register], *background: Coroutine[Any, Any, None]
) -> None:
    """Serves, and runs the background coroutines, until SIGTERM or SIGINT or until one of them fails."""
    stop = asyncio.Event()
    for number in signal.SIGTERM, signal.SIGINT:
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    try:
        # The background work outlasts the server, since a call in flight may wait for it.
        async with asyncio.TaskGroup() as group:
            async with serving(settings, servicers):
                running = group.create_task(run_together(*background))
                probes.ready.set()
                await stop.wait()
                probes.draining.set()
                await asyncio.sleep(settings.drain_delay_seconds)
            running.cancel()
    except* SettingsError as refused:
        for coroutine in background:
            coroutine.close()
        raise refused.exceptions[0] from None


def _is_loopback(listen: str) -> bool:
    host = listen.rpartition(":")[0].strip("[]")
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class _SecretInterceptor(grpc.aio.ServerInterceptor):
    """Requires the service secret on every call except health checks."""

    def __init__(self, secret: str) -> None:
        self._secrets = [each.encode() for each in secret.split(",") if each]
        self._handlers: dict[str, Any] = {}

    async def intercept_service(
        self, continuation: Callable[[Any], Awaitable[Any]], handler_call_details: grpc.HandlerCallDetails
    ) -> Any:
        method = handler_call_details.method
        if method.startswith(_HEALTH):
            return await continuation(handler_call_details)
        if self._secrets and not self._is_authenticated(handler_call_details.invocation_metadata):
            metrics.UNAUTHENTICATED_CALLS.inc()
            return _REJECT
        if method not in self._handlers:
            handler = await continuation(handler_call_details)
            if handler is None or handler.unary_unary is None:
                return handler
            self._handlers[method] = handler._replace(unary_unary=_wrap(method, handler.unary_unary))
        return self._handlers[method]

    def _is_authenticated(self, metadata: Any) -> bool:
        given = str(dict(metadata or ()).get(SECRET_HEADER, "")).encode(errors="replace")
        return sum(compare_digest(given, secret) for secret in self._secrets) > 0


async def _reject(requests: object, context: Any) -> None:
    await context.abort(grpc.StatusCode.UNAUTHENTICATED, "This needs ROUNDHOUSE_SERVICE_SECRET.")


_REJECT: Any = grpc.stream_stream_rpc_method_handler(_reject)
"""Handles a call of any shape without reading its request."""


def _wrap(method: str, servicer: Servicer) -> Callable[..., object]:
    async def wrapped(request: object, context: Any) -> object:
        request_context = dict(context.invocation_metadata()).get(CONTEXT_HEADER, "")
        try:
            return await handle_call(method, servicer, request, context, request_context)
        except Refusal as refusal:
            trailer = REFUSAL_TRAILER, write_refusal(refusal).SerializeToString()
            return await context.abort(status_of(refusal), refusal.code, (trailer,))

    return wrapped
