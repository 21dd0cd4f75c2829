"""The tournaments and notices services implement their public API, so its calls are forwarded to them."""

from collections.abc import Awaitable, Callable
from typing import Any

from google.protobuf.descriptor import MethodDescriptor

from roundhouse_gateway.backend import CALL_TIMEOUT, Backend, call
from roundhouse_proto.api.v1.players_pb2 import Player

TOURNAMENT_TIMEOUT = 30.0
"""A call may have to wait while a large field is paired."""
EXTERNAL_TIMEOUT = 25.0
"""Seconds for a call that waits for a name server, a webhook's target or the SMTP server."""

_SERVICES = {
    "TournamentService": ("tournaments", TOURNAMENT_TIMEOUT),
    "WebhookService": ("webhooks", CALL_TIMEOUT),
    "EmailService": ("mail", CALL_TIMEOUT),
}
"""The name of each service's stub in `Backend`, and its usual timeout."""
_TIMEOUTS = {"CreateWebhook": 2 * CALL_TIMEOUT, "TestWebhook": EXTERNAL_TIMEOUT, "SetEmail": EXTERNAL_TIMEOUT}


def forwarding_handler(method: MethodDescriptor) -> Callable[..., Awaitable[Any]]:
    stub, usual_timeout = _SERVICES[method.containing_service.name]
    timeout = _TIMEOUTS.get(method.name, usual_timeout)

    async def forward(backend: Backend, request: Any, caller: Player) -> Any:
        return await call(getattr(getattr(backend, stub), method.name), request, timeout, caller.id)

    return forward
