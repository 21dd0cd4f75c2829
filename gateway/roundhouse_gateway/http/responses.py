"""Converts handlers' results and refusals to HTTP responses."""

from collections.abc import Iterable
from functools import cache
from http import HTTPStatus

from google.protobuf.message import Message
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from roundhouse_gateway.api import long_responses
from roundhouse_gateway.http.negotiation import PROTOBUF, wants_protobuf
from roundhouse_gateway.problems import RefusalWithNames, problem, retry_after
from roundhouse_kernel.messages import Refusal
from roundhouse_runtime.http_binding import Binding

HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
HEADERS_BY_STATUS: dict[int, dict[str, str]] = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.REQUEST_TIMEOUT: {"Connection": "close"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "1"},
}
_MESSAGES = {
    "http": ("http.response.start", "http.response.body"),
    "websocket": ("websocket.http.response.start", "websocket.http.response.body"),
}


def success(call: Binding, response: Message) -> Response:
    body = getattr(response, call.response_body.name) if call.response_body else response
    is_pending = call.accepted_when and getattr(response, call.accepted_when)
    status = HTTPStatus.ACCEPTED if is_pending else call.status
    if isinstance(body, bytes):
        return Response(body, status, Headers(raw=_success_headers(call)), call.media_type)
    return _MessageResponse(body, status, _success_headers(call), call.media_type)


def failure(error: Refusal | RefusalWithNames) -> Response:
    details = problem(error)
    headers = Headers(HEADERS | HEADERS_BY_STATUS.get(details.status, {}) | retry_after(details))
    return _MessageResponse(details, details.status, headers.raw, "application/problem+json")


@cache
def _success_headers(call: Binding) -> list[tuple[bytes, bytes]]:
    seconds = call.http.fresh_seconds
    return Headers(HEADERS | ({"Cache-Control": f"public, max-age={seconds}"} if seconds else {})).raw


class _MessageResponse(Response):
    """A response that is encoded when sent, as JSON or protobuf according to the request."""

    def __init__(
        self, message: Message, status: int, headers: Iterable[tuple[bytes, bytes]], json_type: str
    ) -> None:
        self.status_code = status
        self.raw_headers = list(headers)
        self._message = message
        self._json_type = json_type

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if wants_protobuf(scope):
            # The order of a map's entries must not change the ETag.
            body, kind = self._message.SerializeToString(deterministic=True), PROTOBUF.encode()
        else:
            body, kind = await long_responses.encode(self._message), self._json_type.encode()
        headers = [*self.raw_headers, (b"content-type", kind), (b"content-length", b"%d" % len(body))]
        start, rest = _MESSAGES[scope["type"]]
        await send({"type": start, "status": self.status_code, "headers": headers})
        await send({"type": rest, "body": body})
