"""Responses and refusals to HTTP."""

from functools import cache
from http import HTTPStatus
from typing import NamedTuple

from google.protobuf.message import Message
from starlette.datastructures import Headers
from starlette.responses import Response

from roundhouse_gateway.http.protobuf import MessageResponse
from roundhouse_gateway.problems import RefusedAtTable, problem, retry_after
from roundhouse_kernel.http_binding import Binding
from roundhouse_kernel.messages import Refusal

HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
ADVICE: dict[int, dict[str, str]] = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.REQUEST_TIMEOUT: {"Connection": "close"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "1"},
}


def success(call: Binding, response: Message) -> Response:
    form = _form(call)
    body = getattr(response, form.body) if form.body else response
    status = HTTPStatus.ACCEPTED if form.pending and getattr(response, form.pending) else form.status
    if isinstance(body, bytes):
        return Response(body, status, Headers(raw=form.headers), form.media_type.decode())
    return MessageResponse(body, status, form.headers, form.media_type)


def failure(error: Refusal | RefusedAtTable) -> Response:
    details = problem(error)
    headers = Headers(HEADERS | ADVICE.get(details.status, {}) | retry_after(details))
    return MessageResponse(details, details.status, headers.raw, b"application/problem+json")


class _Form(NamedTuple):
    """What all of a call's successes have in common."""

    status: int
    headers: list[tuple[bytes, bytes]]
    media_type: bytes
    body: str
    """The field that is the whole body, if any."""
    pending: str
    """The field which says that the work goes on, if any."""


@cache
def _form(call: Binding) -> _Form:
    http = call.http
    fresh = {"Cache-Control": f"public, max-age={http.fresh_seconds}"} if http.fresh_seconds else {}
    media_type = http.media_type or "application/json"
    headers = Headers(HEADERS | fresh).raw
    return _Form(http.status or 200, headers, media_type.encode(), http.response_body, http.accepted_when)
