"""Builds a call's request message from the path, query, headers and body."""

import asyncio
import re
from typing import cast

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from starlette.requests import ClientDisconnect, Request
from starlette.types import Receive, Scope

from roundhouse_gateway.api.calls import read_message
from roundhouse_gateway.api.limits import BODY_SECONDS, MIN_BYTES_PER_SECOND, require_within_limit
from roundhouse_gateway.http.incoming import BODY_COMPLETE, header, query
from roundhouse_gateway.http.negotiation import sends_protobuf
from roundhouse_gateway.problems import TooSlow
from roundhouse_kernel import json_codec
from roundhouse_kernel.errors import Malformed
from roundhouse_runtime.http_binding import Binding


async def bind(call: Binding, scope: Scope, receive: Receive) -> Message:
    """A body is JSON unless its Content-Type is protobuf, so that curl's default type works."""
    message = call.request()
    if call.body is not None and call.body.message_type is None:
        setattr(message, call.body.name, await _read_body(call, scope, receive))
    elif call.body is not None:
        target = getattr(message, call.body.name)
        json_codec.from_document(
            _document(scope, await _read_body(call, scope, receive), type(target)), target
        )
    elif call.http.verb == "POST":
        document = _document(scope, await _read_body(call, scope, receive), call.request, if_empty=b"{}")
        for field in call.outside_body:
            if isinstance(document, dict) and field.name in document:
                raise json_codec.unknown_field(field.name)
        json_codec.from_document(document, message)
    for field in call.path:
        _set_field(message, field, field.name, scope["path_params"][field.name])
    if scope["query_string"]:
        given = query(scope)
        for field in call.query:
            _set_field(message, field, field.name, given.get(field.name))
    for name, field in call.headers.items():
        _set_field(message, field, name, header(scope, name.lower()))
    return message


def _document(scope: Scope, body: bytes, kind: type[Message], if_empty: bytes = b"") -> object:
    return _from_protobuf(body, kind) if sends_protobuf(scope) else json_codec.parse(body or if_empty)


def _from_protobuf(data: bytes, kind: type[Message]) -> dict[str, object]:
    """Converts a body to its JSON form, so that both get the same checks. Only required zeros are kept."""
    message = read_message(data, kind)
    document = json_codec.to_document(message)
    sent = {field.name for field, _ in message.ListFields()}
    for field in cast(Descriptor, kind.DESCRIPTOR).fields:
        if field.name not in sent and not json_codec.is_required(field):
            document.pop(field.name, None)
    return document


def _set_field(message: Message, field: FieldDescriptor, name: str, text: str | None) -> None:
    if field.cpp_type == FieldDescriptor.CPPTYPE_BOOL and text in ("true", "false"):
        setattr(message, field.name, text == "true")
    elif text:
        is_number = field.cpp_type in json_codec.INTEGERS and re.fullmatch(r"-?[0-9]{1,30}", text)
        setattr(message, field.name, json_codec.scalar(field, int(text) if is_number else text, name))


async def _read_body(call: Binding, scope: Scope, receive: Receive) -> bytes:
    if (encoding := header(scope, "content-encoding")) is not None and encoding.lower() != "identity":
        raise Malformed("body_compressed", "Send the body as it is, with no `Content-Encoding`.")
    if BODY_COMPLETE not in scope:
        return await _read_streamed_body(call, scope, receive)
    body: bytes | None = (await receive()).get("body")
    if body is None:
        raise ClientDisconnect
    require_within_limit(call, len(body))
    return body


async def _read_streamed_body(call: Binding, scope: Scope, receive: Receive) -> bytes:
    require_within_limit(call, int(header(scope, "content-length") or 0))
    body = bytearray()
    deadline = asyncio.get_running_loop().time() + BODY_SECONDS
    try:
        async with asyncio.timeout_at(deadline) as timeout:
            async for chunk in Request(scope, receive).stream():
                body += chunk
                require_within_limit(call, len(body))
                timeout.reschedule(deadline + len(body) / MIN_BYTES_PER_SECOND)
    except TimeoutError:
        raise TooSlow("body_too_slow", "The body did not arrive in time.") from None
    return bytes(body)
