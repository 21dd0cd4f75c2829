"""Responses and refusals to HTTP."""

from collections.abc import AsyncIterator
from http import HTTPStatus

from google.protobuf.message import Message
from sse_starlette import EventSourceResponse
from starlette.responses import Response

from roundhouse_events import codec
from roundhouse_events.binding import Binding
from roundhouse_events.play.words import Refusal
from roundhouse_gateway.problems import RefusedAtTable, problem

HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
ADVICE: dict[int, dict[str, str]] = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "1"},
}
STALLED_SECONDS = 30
"""A listener that reads nothing for this long is dropped, and can resume."""


def success(call: Binding, response: Message) -> Response:
    body = _body(call, response)
    pending = call.http.accepted_when and getattr(response, call.http.accepted_when)
    status = HTTPStatus.ACCEPTED if pending else call.http.status or HTTPStatus.OK
    media_type = call.http.media_type or "application/json"
    return Response(body if isinstance(body, bytes) else codec.encode(body), status, HEADERS, media_type)


def stream(call: Binding, responses: AsyncIterator[Message]) -> Response:
    """Each message's `version` is its id, by which a listener resumes."""

    async def messages() -> AsyncIterator[bytes]:
        async for response in responses:
            body = getattr(response, call.http.response_body)
            yield b"id: %d\ndata: %b\n\n" % (body.version, codec.encode(body))

    return EventSourceResponse(messages(), sep="\n", send_timeout=STALLED_SECONDS)


def failure(error: Refusal | RefusedAtTable) -> Response:
    details = problem(error)
    headers = HEADERS | ADVICE.get(details.status, {})
    return Response(codec.encode(details), details.status, headers, "application/problem+json")


def _body(call: Binding, response: Message) -> Message | bytes:
    return getattr(response, call.response_body.name) if call.response_body else response
