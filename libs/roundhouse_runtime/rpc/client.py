"""Channels to other services, and the errors that their calls raise."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from roundhouse_kernel import errors
from roundhouse_kernel.wire import read_refusal
from roundhouse_proto.service.v1 import common_pb2
from roundhouse_runtime.rpc.multiplexed_client import MultiplexedClient
from roundhouse_runtime.rpc.protocol import (
    CALLER_HEADER,
    CONTEXT_HEADER,
    MAX_MESSAGE_BYTES,
    REFUSAL_TRAILER,
    REFUSAL_TYPES,
    SECRET_HEADER,
    TLS_NAME,
)
from roundhouse_runtime.rpc.reconnecting_channel import ReconnectingChannel
from roundhouse_runtime.rpc.tls import channel_credentials
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.telemetry.request_context import current_context

Request = TypeVar("Request")
Response = TypeVar("Response")

DEADLINE = 10.0
PING_MS = 1000
PING_TIMEOUT_MS = 3000
"""A replica that leaves a ping unanswered for this long gets no more calls. A busy one still answers."""

_OUTAGES = {grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.CANCELLED}
_BROKEN_STREAM = "Internal error from Core"
"""When a write meets a stream that has just ended, gRPC puts this in place of the reason."""
_OPTIONS: list[tuple[str, Any]] = [
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.enable_http_proxy", 0),
    ("grpc.lb_policy_name", "round_robin"),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 250),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ("grpc.service_config_disable_resolution", 1),
    ("grpc.keepalive_time_ms", PING_MS),
    ("grpc.keepalive_timeout_ms", PING_TIMEOUT_MS),
    ("grpc.http2.ping_timeout_ms", PING_TIMEOUT_MS),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
]

logger = logging.getLogger(__name__)


class Channels:
    """A process's channels by service name, each opened on first use."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._tls = channel_credentials(settings.service_tls) if settings.service_tls else None
        self._open: dict[str, grpc.aio.Channel] = {}

    def __getitem__(self, service: str) -> grpc.aio.Channel:
        if service not in self._open:
            target = self._settings.address(service)
            channel = ReconnectingChannel(target, lambda: self._connect(target))
            secret = self._settings.service_secret.partition(",")[0]
            self._open[service] = cast(grpc.aio.Channel, _AuthenticatedChannel(channel, secret))
        return self._open[service]

    def shared(self, service: str) -> grpc.aio.Channel:
        """A multiplexed channel, for short and frequent calls that carry no caller."""
        return cast(grpc.aio.Channel, MultiplexedClient(self[service]))

    async def is_serving(self, service: str, timeout: float = 1.0) -> bool:
        check = health_pb2_grpc.HealthStub(self[service]).Check  # type: ignore[attr-defined]
        try:
            response = await call(check, health_pb2.HealthCheckRequest(), timeout)
        except errors.Unavailable:
            return False
        return bool(response.status == health_pb2.HealthCheckResponse.SERVING)

    async def close(self) -> None:
        for channel in self._open.values():
            await channel.close()

    def _connect(self, target: str) -> grpc.aio.Channel:
        if self._tls:
            options = [*_OPTIONS, ("grpc.default_authority", TLS_NAME)]
            return grpc.aio.secure_channel(target, self._tls, options)
        return grpc.aio.insecure_channel(target, _OPTIONS)


class _AuthenticatedChannel:
    """Adds the secret and the request context to each call. An interceptor would cost a task a call."""

    def __init__(self, channel: ReconnectingChannel, secret: str) -> None:
        self._channel = channel
        self._secret = (SECRET_HEADER, secret)

    def __getattr__(self, name: str) -> Any:
        if name in ("unary_unary", "unary_stream", "stream_unary", "stream_stream"):
            return lambda *args, **options: self._with_metadata(self._channel.method(name, *args, **options))
        return getattr(self._channel.current, name)

    async def close(self) -> None:
        await self._channel.close()

    def _with_metadata(self, method: Callable[..., object]) -> Callable[..., object]:
        def invoke(*request: object, metadata: Any = None, **options: object) -> object:
            return method(
                *request,
                metadata=(self._secret, (CONTEXT_HEADER, current_context()), *(metadata or ())),
                **options,
            )

        return invoke


async def call(
    method: "grpc.aio.UnaryUnaryMultiCallable[Request, Response]",
    request: Request,
    timeout: float | None = None,
    caller: str = "",
) -> Response:
    """Raises the service's Refusal, InternalError if it failed, or Unavailable if it is down or late."""
    with translate_rpc_errors():
        metadata = ((CALLER_HEADER, caller),) if caller else None
        return await method(request, timeout=DEADLINE if timeout is None else timeout, metadata=metadata)


@contextmanager
def translate_rpc_errors() -> Iterator[None]:
    try:
        yield
    except grpc.aio.AioRpcError as error:
        trailer = dict(tuple(error.trailing_metadata() or ())).get(REFUSAL_TRAILER)
        if isinstance(trailer, bytes):
            raise read_refusal(common_pb2.Refusal.FromString(trailer), REFUSAL_TYPES[error.code()]) from None
        if error.code() is grpc.StatusCode.UNAUTHENTICATED:
            # A misconfiguration counts as an outage, so that no player is signed out and no game is parked.
            logger.error("A service refused this part's ROUNDHOUSE_SERVICE_SECRET.")
        elif error.code() not in _OUTAGES and error.details() != _BROKEN_STREAM:
            raise
        raise errors.service_unavailable() from error
