"""Webhooks and email. The notices service speaks the public API itself, so each call is passed on."""

from collections.abc import Awaitable, Callable
from typing import Any

from roundhouse_gateway.backend import PROMPT, Backend
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_runtime.rpc import call

ABROAD = 25.0
"""Seconds for a call that waits for a name server, a webhook's target or the SMTP server."""


def _passed_on(stub: str, method: str, seconds: float = PROMPT) -> Callable[..., Awaitable[Any]]:
    async def handle(backend: Backend, request: Any, caller: Player) -> Any:
        return await call(getattr(getattr(backend, stub), method), request, seconds, caller=caller.id)

    return handle


create_webhook = _passed_on("webhooks", "CreateWebhook", 2 * PROMPT)
list_webhooks = _passed_on("webhooks", "ListWebhooks")
get_webhook = _passed_on("webhooks", "GetWebhook")
delete_webhook = _passed_on("webhooks", "DeleteWebhook")
test_webhook = _passed_on("webhooks", "TestWebhook", ABROAD)
set_email = _passed_on("mail", "SetEmail", ABROAD)
confirm_email = _passed_on("mail", "ConfirmEmail")
get_email = _passed_on("mail", "GetEmail")
delete_email = _passed_on("mail", "DeleteEmail")
unsubscribe = _passed_on("mail", "Unsubscribe")
