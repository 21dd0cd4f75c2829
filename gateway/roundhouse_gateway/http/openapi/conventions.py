"""The parameters and responses that the gateway adds to every call, which the protos do not declare."""

from http import HTTPStatus

from roundhouse_gateway.http.negotiation import PROTOBUF
from roundhouse_gateway.http.openapi.comments import Json
from roundhouse_gateway.http.openapi.schemas import SchemaBuilder
from roundhouse_proto.api.v1.problem_pb2 import Problem
from roundhouse_runtime.http_binding import Binding

STREAMING = (
    "The stream comes as server-sent events, or over a WebSocket opened at the same path. "
    "Each event's `data`, like each WebSocket message, is JSON. In the OpenAPI file, `x-data` is its type."
)
ACCEPTED = "Stored, and the game is still settling. Repeat with the same key, or follow the events."
ETAG_HEADER: Json = {
    "ETag": {
        "description": "Send it back as `If-None-Match`. A stream has none.",
        "schema": {"type": "string"},
    }
}
REFUSALS = {
    400: ("Malformed. `detail` names the field.", "missing_field", "`version` is missing."),
    401: ("The token, ticket or password is missing or not valid.", "no_token", "Send a token."),
    403: ("The caller may not do this, or is banned.", "not_your_seat", "That seat is not yours."),
    404: ("No such resource, or the caller may not see it.", "unknown_game", "There is no such game."),
    408: ("The body came too slowly.", "body_too_slow", "The body did not arrive in time."),
    409: (
        "The request conflicts with the current state. Read it again.",
        "stale_version",
        "Play has gone on.",
    ),
    413: ("The body is past its limit.", "body_too_large", "The body is too large."),
    422: ("Well formed, but against the rules or past a limit.", "out_of_turn", "It is not your turn."),
    429: ("Past a rate or a quota. Nothing was done.", "rate_limited", "There are too many calls."),
    500: ("A fault in the server, which has logged it.", "internal_error", "The server failed."),
    503: (
        "A part is down. Repeat, with the same key if the call takes one.",
        "storage_full",
        "Storage is full.",
    ),
}
"""By status: what it means, and the code and detail of an example."""
RETRY_AFTER: Json = {
    "Retry-After": {"description": "The seconds to wait before repeating.", "schema": {"type": "integer"}}
}


def parameters(call: Binding) -> list[Json]:
    if call.streams:
        return [
            _string_parameter(
                "ticket", "query", "For a stream, in place of a token. `POST /v1/tickets` gives one."
            )
        ]
    if call.http.verb == "GET":
        return [
            _string_parameter(
                "If-None-Match", "header", "An earlier answer's `ETag`. If it still holds, 304."
            )
        ]
    return []


def responses(call: Binding) -> Json:
    statuses = {400, 429, 500, 503, *call.http.refusals}
    statuses |= {401, 403} if call.http.auth else set()
    statuses |= {404} if call.path else set()
    statuses |= {304} if call.http.verb == "GET" else {408, 413}
    statuses |= {101} if call.streams else set()
    return {str(status): {"$ref": f"#/components/responses/{_response_name(status)}"} for status in statuses}


def components(schemas: SchemaBuilder) -> Json:
    problem = schemas.message(Problem.DESCRIPTOR)
    token_source = "From `POST /v1/players`, which makes a guest, or from signing up or in."
    return {
        "responses": {
            _response_name(101): {"description": "The answer to a WebSocket's handshake."},
            _response_name(304): {
                "description": "The answer with that `ETag` still holds.",
                "headers": ETAG_HEADER,
            },
            **{_response_name(status): _refusal(status, problem) for status in REFUSALS},
        },
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": token_source}},
    }


def _refusal(status: int, schema: Json) -> Json:
    meaning, code, detail = REFUSALS[status]
    example = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": code,
        "detail": detail,
        "phrase": {"key": f"refusal.{code}", "arguments": []},
    }
    content = {
        "application/problem+json": {"schema": schema, "example": example},
        PROTOBUF: {"schema": schema, "x-message": Problem.DESCRIPTOR.full_name},
    }
    headers = {"headers": RETRY_AFTER} if status in (429, 503) else {}
    return {"description": meaning, "content": content, **headers}


def _string_parameter(name: str, location: str, meaning: str) -> Json:
    return {
        "name": name,
        "in": location,
        "required": False,
        "schema": {"type": "string"},
        "description": meaning,
    }


def _response_name(status: int) -> str:
    """By number, because Python's names for statuses differ between its versions."""
    return f"Status{status}"
