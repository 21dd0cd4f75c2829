"""The service's end."""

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
from roundhouse_proto.service.v1.convoy_pb2_grpc import add_ConvoyServiceServicer_to_server
from roundhouse_runtime.rpc.handling import Servicer, answer
from roundhouse_runtime.rpc.multiplexed_server import MultiplexedServer
from roundhouse_runtime.rpc.protocol import CALLER, CAUSE, LARGEST_MESSAGE, SECRET, TRAILER, status_of
from roundhouse_runtime.rpc.tls import server_credentials
from roundhouse_runtime.settings import Settings, SettingsError
from roundhouse_runtime.tasks import run_together
from roundhouse_runtime.telemetry import metrics, probes

Register = Callable[[grpc.aio.Server], None]
"""Adds a servicer, as `partial(add_LobbyServiceServicer_to_server, lobby)` does."""

CONNECTION_MS = 30_000
"""A caller looks a name up again only when a connection ends, so this is how it finds new replicas."""

_HEALTH = "/grpc.health.v1.Health/"
_OPTIONS = [
    ("grpc.max_receive_message_length", LARGEST_MESSAGE),
    ("grpc.so_reuseport", 0),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_ping_strikes", 0),
]


def caller_of(context: "grpc.aio.ServicerContext[Any, Any]") -> str:
    """The player whom the sender authenticated and gave to `call`. Empty for a stranger."""
    return str(dict(tuple(context.invocation_metadata() or ())).get(CALLER, ""))


@asynccontextmanager
async def serving(settings: Settings, servicers: Iterable[Register]) -> AsyncIterator[int]:
    """A server with health checks for the length of the block. Gives its port."""
    listen = settings.listen
    if not listen:
        raise SettingsError("ROUNDHOUSE_LISTEN is not set.")
    if not (settings.service_secret or _is_loopback(listen)):
        raise SettingsError(
            f"ROUNDHOUSE_SERVICE_SECRET is not set, so anyone who reaches {listen} could act as any player."
        )
    options = [*_OPTIONS, ("grpc.max_connection_age_ms", CONNECTION_MS)]
    server = grpc.aio.server(interceptors=[_Door(settings.service_secret)], options=options)
    checks = health.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    carrier = MultiplexedServer(server)
    add_ConvoyServiceServicer_to_server(carrier, server)
    for register in servicers:
        register(cast(grpc.aio.Server, carrier))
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
    settings: Settings, servicers: Iterable[Register], *chores: Coroutine[Any, Any, None]
) -> None:
    """Serve, with any chores running alongside, until SIGTERM or SIGINT. A chore that fails ends it too."""
    stop = asyncio.Event()
    for number in signal.SIGTERM, signal.SIGINT:
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    try:
        # The chores outlast the server, since a call in flight may wait for one.
        async with asyncio.TaskGroup() as group:
            async with serving(settings, servicers):
                running = group.create_task(run_together(*chores))
                probes.ready.set()
                await stop.wait()
                probes.draining.set()
                await asyncio.sleep(settings.drain_delay_seconds)
            running.cancel()
    except* SettingsError as refused:
        for chore in chores:
            chore.close()
        raise refused.exceptions[0] from None


def _is_loopback(listen: str) -> bool:
    host = listen.rpartition(":")[0].strip("[]")
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class _Door(grpc.aio.ServerInterceptor):
    """Asks every call but a health check for the secret."""

    def __init__(self, secret: str) -> None:
        self._secrets = [each.encode() for each in secret.split(",") if each]
        self._handlers: dict[str, Any] = {}

    async def intercept_service(
        self, continuation: Callable[[Any], Awaitable[Any]], handler_call_details: grpc.HandlerCallDetails
    ) -> Any:
        method = handler_call_details.method
        if method.startswith(_HEALTH):
            return await continuation(handler_call_details)
        if self._secrets and not self._admits(handler_call_details.invocation_metadata):
            metrics.STRANGERS.inc()
            return _TURN_AWAY
        if method not in self._handlers:
            handler = await continuation(handler_call_details)
            if handler is None or handler.unary_unary is None:
                return handler
            self._handlers[method] = handler._replace(unary_unary=_answering(method, handler.unary_unary))
        return self._handlers[method]

    def _admits(self, metadata: Any) -> bool:
        shown = str(dict(metadata or ()).get(SECRET, "")).encode(errors="replace")
        return sum(compare_digest(shown, secret) for secret in self._secrets) > 0


async def _turn_away(requests: object, context: Any) -> None:
    await context.abort(grpc.StatusCode.UNAUTHENTICATED, "This needs ROUNDHOUSE_SERVICE_SECRET.")


_TURN_AWAY: Any = grpc.stream_stream_rpc_method_handler(_turn_away)
"""Fits a call of any shape, and reads none of it."""


def _answering(method: str, servicer: Servicer) -> Callable[..., object]:
    async def answering(request: object, context: Any) -> object:
        cause = dict(context.invocation_metadata()).get(CAUSE, "")
        try:
            return await answer(method, servicer, request, context, cause)
        except Refusal as refusal:
            trailer = TRAILER, write_refusal(refusal).SerializeToString()
            return await context.abort(status_of(refusal), refusal.code, (trailer,))

    return answering
