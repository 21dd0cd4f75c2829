"""gRPC between the platform's own processes. A Refusal raised in a servicer is raised again by `call`."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, NoReturn, TypeVar

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_health.v1.health import aio as health

from roundhouse_events import errors
from roundhouse_events.monitoring import probes
from roundhouse_events.play.words import Refusal
from roundhouse_events.settings import Settings, SettingsError
from roundhouse_events.wire import read_refusal, write_refusal
from roundhouse_proto.service.v1 import common_pb2

Request = TypeVar("Request")
Response = TypeVar("Response")
Register = Callable[[grpc.aio.Server], None]
"""Adds a servicer, as `partial(add_LobbyServiceServicer_to_server, lobby)` does."""

DEADLINE = 10.0
DRAIN_SECONDS = 2.0
LARGEST_MESSAGE = 32 * 2**20
"""An imported game travels whole."""

_CALLER = "roundhouse-caller"
_TRAILER = "roundhouse-refusal-bin"
_KINDS: dict[grpc.StatusCode, type[Refusal]] = {
    grpc.StatusCode.INVALID_ARGUMENT: errors.Malformed,
    grpc.StatusCode.UNAUTHENTICATED: errors.Unauthenticated,
    grpc.StatusCode.PERMISSION_DENIED: errors.Forbidden,
    grpc.StatusCode.NOT_FOUND: errors.NotFound,
    grpc.StatusCode.ABORTED: errors.Conflict,
    grpc.StatusCode.RESOURCE_EXHAUSTED: errors.TooOften,
    grpc.StatusCode.UNAVAILABLE: errors.Unavailable,
    grpc.StatusCode.INTERNAL: errors.Bug,
    grpc.StatusCode.FAILED_PRECONDITION: Refusal,
}
_OUTAGES = {grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.CANCELLED}
_SERVER_OPTIONS = [("grpc.max_receive_message_length", LARGEST_MESSAGE), ("grpc.so_reuseport", 0)]
_CHANNEL_OPTIONS = [
    ("grpc.max_receive_message_length", LARGEST_MESSAGE),
    ("grpc.enable_http_proxy", 0),
    ("grpc.lb_policy_name", "round_robin"),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 250),
]

logger = logging.getLogger(__name__)


class Channels:
    """A process's channels by service name, each opened when first wanted."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._open: dict[str, grpc.aio.Channel] = {}

    def __getitem__(self, service: str) -> grpc.aio.Channel:
        if service not in self._open:
            self._open[service] = grpc.aio.insecure_channel(self._settings.address(service), _CHANNEL_OPTIONS)
        return self._open[service]

    async def is_serving(self, service: str, timeout: float = 1.0) -> bool:
        check = health_pb2_grpc.HealthStub(self[service]).Check  # type: ignore[attr-defined]
        try:
            answer = await call(check, health_pb2.HealthCheckRequest(), timeout)
        except errors.Unavailable:
            return False
        return bool(answer.status == health_pb2.HealthCheckResponse.SERVING)

    async def close(self) -> None:
        for channel in self._open.values():
            await channel.close()


async def call(
    method: "grpc.aio.UnaryUnaryMultiCallable[Request, Response]",
    request: Request,
    timeout: float | None = None,
    caller: str = "",
) -> Response:
    """Raises the service's Refusal, Bug if it failed, or Unavailable if it is down or late."""
    with reaching_service():
        metadata = ((_CALLER, caller),) if caller else None
        return await method(request, timeout=DEADLINE if timeout is None else timeout, metadata=metadata)


def caller_of(context: "grpc.aio.ServicerContext[Any, Any]") -> str:
    """The player whom the sender authenticated and gave to `call`. Empty for a stranger."""
    return str(dict(tuple(context.invocation_metadata() or ())).get(_CALLER, ""))


@contextmanager
def reaching_service() -> Iterator[None]:
    try:
        yield
    except grpc.aio.AioRpcError as error:
        trailer = dict(tuple(error.trailing_metadata() or ())).get(_TRAILER)
        if isinstance(trailer, bytes):
            raise read_refusal(common_pb2.Refusal.FromString(trailer), _KINDS[error.code()]) from None
        if error.code() in _OUTAGES:
            raise errors.Unavailable(
                "service_unavailable", "A part of the server is not answering. Try again."
            ) from error
        raise


@asynccontextmanager
async def serving(listen: str, servicers: Iterable[Register]) -> AsyncIterator[int]:
    """A server with health checks for the length of the block. Gives its port."""
    server = grpc.aio.server(interceptors=[_Refusals()], options=_SERVER_OPTIONS)
    checks = health.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    for register in servicers:
        register(server)
    try:
        port = server.add_insecure_port(listen)
    except RuntimeError:
        raise SettingsError(f"Cannot listen at ROUNDHOUSE_LISTEN={listen!r}. Is the port taken?") from None
    await server.start()
    try:
        yield port
    finally:
        await checks.enter_graceful_shutdown()
        await server.stop(DRAIN_SECONDS)


async def serve(listen: str, servicers: Iterable[Register], *chores: Coroutine[Any, Any, None]) -> None:
    """Serve, with any chores running alongside, until SIGTERM or SIGINT. A chore that fails ends it too."""
    stop = asyncio.Event()
    for number in signal.SIGTERM, signal.SIGINT:
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with serving(listen, servicers), asyncio.TaskGroup() as group:
        running = [group.create_task(chore) for chore in chores]
        probes.ready.set()
        await stop.wait()
        probes.ready.clear()
        for task in running:
            task.cancel()


class _Refusals(grpc.aio.ServerInterceptor):
    async def intercept_service(
        self, continuation: Callable[[Any], Awaitable[Any]], handler_call_details: grpc.HandlerCallDetails
    ) -> Any:
        handler = await continuation(handler_call_details)
        if handler is None or handler.unary_unary is None:
            return handler

        async def answer(request: object, context: "grpc.aio.ServicerContext[Any, Any]") -> object:
            try:
                return await handler.unary_unary(request, context)
            except Refusal as refusal:
                await _refuse(context, refusal)
            except grpc.aio.AbortError:
                raise
            except Exception:
                logger.exception("%s failed%s", handler_call_details.method, _place(request))
                await _refuse(context, errors.internal_error())

        return handler._replace(unary_unary=answer)


async def _refuse(context: "grpc.aio.ServicerContext[Any, Any]", refusal: Refusal) -> NoReturn:
    status = next(status for status, kind in _KINDS.items() if isinstance(refusal, kind))
    await context.abort(status, refusal.code, ((_TRAILER, write_refusal(refusal).SerializeToString()),))


def _place(request: object) -> str:
    """Only the game is logged, since a request may hold a token or a seed."""
    game = getattr(request, "game", "")
    return f" on game {game!r}" if game else ""
