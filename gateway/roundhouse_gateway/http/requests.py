"""An HTTP request to the request message of its call."""

import re

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from starlette.requests import Request

from roundhouse_events import codec
from roundhouse_events.binding import Binding
from roundhouse_gateway.limits import require_within_limit


async def bind(call: Binding, request: Request) -> Message:
    """The Content-Type is not looked at, so that curl's default works."""
    message = call.request()
    if call.body is not None and call.body.message_type is None:
        setattr(message, call.body.name, await _body(call, request))
    elif call.body is not None:
        codec.decode(await _body(call, request), getattr(message, call.body.name))
    elif call.http.verb == "POST":
        document = codec.parse(await _body(call, request) or b"{}")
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


async def _body(call: Binding, request: Request) -> bytes:
    require_within_limit(call, int(request.headers.get("content-length", 0)))
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        require_within_limit(call, len(body))
    return bytes(body)
