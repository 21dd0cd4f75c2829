"""Responses and refusals to HTTP."""

from http import HTTPStatus

from google.protobuf.message import Message
from starlette.responses import Response

from roundhouse_events.binding import Binding
from roundhouse_events.play.words import Refusal
from roundhouse_gateway.http.protobuf import MessageResponse
from roundhouse_gateway.problems import RefusedAtTable, problem, retry_after

HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
ADVICE: dict[int, dict[str, str]] = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.REQUEST_TIMEOUT: {"Connection": "close"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "1"},
}


def success(call: Binding, response: Message) -> Response:
    body = _body(call, response)
    pending = call.http.accepted_when and getattr(response, call.http.accepted_when)
    status = HTTPStatus.ACCEPTED if pending else call.http.status or HTTPStatus.OK
    media_type = call.http.media_type or "application/json"
    fresh = call.http.fresh_seconds
    headers = HEADERS | {"Cache-Control": f"public, max-age={fresh}"} if fresh else HEADERS
    if isinstance(body, bytes):
        return Response(body, status, headers, media_type)
    return MessageResponse(body, status, headers, media_type)


def failure(error: Refusal | RefusedAtTable) -> Response:
    details = problem(error)
    headers = HEADERS | ADVICE.get(details.status, {}) | retry_after(details)
    return MessageResponse(details, details.status, headers, "application/problem+json")


def _body(call: Binding, response: Message) -> Message | bytes:
    return getattr(response, call.response_body.name) if call.response_body else response
