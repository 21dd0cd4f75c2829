"""An HTTP request to the request message of its call."""

import re

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from starlette.requests import Request

from roundhouse_events import codec
from roundhouse_events.binding import Binding
from roundhouse_gateway.problems import TooLarge

LARGEST_BODY = 64 * 1024
LARGEST_FILE = 4 * 1024 * 1024


def bearer_token(request: Request) -> str | None:
    """None without the header. Credentials of another kind are an empty token, which nobody has."""
    credentials = request.headers.get("authorization")
    if credentials is None:
        return None
    scheme, _, token = credentials.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def bind(call: Binding, request: Request) -> Message:
    """The Content-Type is not looked at, so that curl's default works."""
    message = call.request()
    if call.body is not None and call.body.message_type is None:
        setattr(message, call.body.name, await _body(request, LARGEST_FILE))
    elif call.body is not None:
        codec.decode(await _body(request, LARGEST_BODY), getattr(message, call.body.name))
    elif call.http.verb == "POST":
        document = codec.parse(await _body(request, LARGEST_BODY) or b"{}")
        for field in call.outside_body:
            if isinstance(document, dict) and field.name in document:
                raise codec.unknown_field(field.name)
        codec.from_document(document, message)
    for field in call.path:
        _set(message, field, field.name, request.path_params[field.name])
    for field in call.query:
        _set(message, field, field.name, request.query_params.get(field.name))
    for header, field in call.headers.items():
        _set(message, field, header, request.headers.get(header))
    return message


def _set(message: Message, field: FieldDescriptor, name: str, text: str | None) -> None:
    if text:
        is_number = field.cpp_type in codec.INTEGERS and re.fullmatch(r"-?[0-9]{1,30}", text)
        setattr(message, field.name, codec.scalar(field, int(text) if is_number else text, name))


async def _body(request: Request, limit: int) -> bytes:
    if int(request.headers.get("content-length", 0)) > limit:
        raise _too_large(limit)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise _too_large(limit)
    return bytes(body)


def _too_large(limit: int) -> TooLarge:
    return TooLarge("body_too_large", "The body may be {most} bytes at most.", most=limit)
