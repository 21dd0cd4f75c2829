"""Gives each request an id, which is returned in its response and passed on to the services."""

from collections.abc import Awaitable

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from roundhouse_gateway.http.incoming import header
from roundhouse_runtime.telemetry.request_context import RequestContext

HEADER = b"x-request-id"
_PROBES = frozenset(("/livez", "/healthz", "/readyz", "/metrics"))
_RESPONSE_STARTS = frozenset(("http.response.start", "websocket.accept", "websocket.http.response.start"))


def with_request_ids(app: ASGIApp) -> ASGIApp:
    async def middleware(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] in _PROBES:
            return await app(scope, receive, send)
        work = RequestContext.for_client("page", header(scope, "x-request-id") or "")

        def send_with_id(message: Message) -> Awaitable[None]:
            if message["type"] in _RESPONSE_STARTS:
                message["headers"] = [*message.get("headers", ()), (HEADER, work.id.encode())]
            return send(message)

        with work:
            return await app(scope, receive, send_with_id)

    return middleware
