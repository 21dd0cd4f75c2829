"""Webhooks and email. The notices service implements the public API, so calls are forwarded."""

from collections.abc import Awaitable, Callable
from typing import Any

from roundhouse_gateway.backend import CALL_TIMEOUT, Backend
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_runtime.rpc import call

EXTERNAL_TIMEOUT = 25.0
"""Seconds for a call that waits for a name server, a webhook's target or the SMTP server."""


def _forwarded(stub: str, method: str, seconds: float = CALL_TIMEOUT) -> Callable[..., Awaitable[Any]]:
    async def handle(backend: Backend, request: Any, caller: Player) -> Any:
        return await call(getattr(getattr(backend, stub), method), request, seconds, caller=caller.id)

    return handle


create_webhook = _forwarded("webhooks", "CreateWebhook", 2 * CALL_TIMEOUT)
list_webhooks = _forwarded("webhooks", "ListWebhooks")
get_webhook = _forwarded("webhooks", "GetWebhook")
delete_webhook = _forwarded("webhooks", "DeleteWebhook")
test_webhook = _forwarded("webhooks", "TestWebhook", EXTERNAL_TIMEOUT)
set_email = _forwarded("mail", "SetEmail", EXTERNAL_TIMEOUT)
confirm_email = _forwarded("mail", "ConfirmEmail")
get_email = _forwarded("mail", "GetEmail")
delete_email = _forwarded("mail", "DeleteEmail")
unsubscribe = _forwarded("mail", "Unsubscribe")
