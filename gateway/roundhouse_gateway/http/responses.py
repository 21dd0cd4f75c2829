"""Converts handlers' results and refusals to HTTP responses."""

from functools import cache
from http import HTTPStatus
from typing import NamedTuple

from google.protobuf.message import Message
from starlette.datastructures import Headers
from starlette.responses import Response

from roundhouse_gateway.http.protobuf import MessageResponse
from roundhouse_gateway.problems import RefusalWithNames, problem, retry_after
from roundhouse_kernel.messages import Refusal
from roundhouse_runtime.http_binding import Binding

HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
HEADERS_BY_STATUS: dict[int, dict[str, str]] = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.REQUEST_TIMEOUT: {"Connection": "close"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "1"},
}


def success(call: Binding, response: Message) -> Response:
    layout = _success_format(call)
    body = getattr(response, layout.body) if layout.body else response
    status = HTTPStatus.ACCEPTED if layout.pending and getattr(response, layout.pending) else layout.status
    if isinstance(body, bytes):
        return Response(body, status, Headers(raw=layout.headers), layout.media_type.decode())
    return MessageResponse(body, status, layout.headers, layout.media_type)


def failure(error: Refusal | RefusalWithNames) -> Response:
    details = problem(error)
    headers = Headers(HEADERS | HEADERS_BY_STATUS.get(details.status, {}) | retry_after(details))
    return MessageResponse(details, details.status, headers.raw, b"application/problem+json")


class _SuccessFormat(NamedTuple):
    """What all successful responses of one call have in common."""

    status: int
    headers: list[tuple[bytes, bytes]]
    media_type: bytes
    body: str
    """The field that is the whole body, if any."""
    pending: str
    """The field, if any, that turns the status into 202."""


@cache
def _success_format(call: Binding) -> _SuccessFormat:
    http = call.http
    fresh = {"Cache-Control": f"public, max-age={http.fresh_seconds}"} if http.fresh_seconds else {}
    media_type = http.media_type or "application/json"
    headers = Headers(HEADERS | fresh).raw
    return _SuccessFormat(
        http.status or 200, headers, media_type.encode(), http.response_body, http.accepted_when
    )
