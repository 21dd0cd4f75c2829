"""Maps proto requests to HTTP, and HTTP responses back to protos."""

from functools import cache
from urllib.parse import quote

import httpx
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message

from roundhouse_kernel import json_codec
from roundhouse_kernel.messages import Refusal
from roundhouse_runtime.http_binding import Binding, binding

EVENT_STREAM = "text/event-stream"


@cache
def binding_of(request: Descriptor, streaming: bool) -> Binding:
    """A request is declared in the file of its call, so the clients need no list of calls."""
    for service in request.file.services_by_name.values():
        for method in service.methods:
            if method.input_type is request and (call := binding(method)).http.path:
                if method.server_streaming != streaming:
                    raise TypeError(f"{request.name} goes to `{'call' if streaming else 'stream'}`.")
                return call
    raise TypeError(f"{request.name} is not the request of a public call.")


def build(http: httpx.Client | httpx.AsyncClient, call: Binding, request: Message) -> httpx.Request:
    given = {
        field: _text(field, value) for field, value in request.ListFields() if field in call.outside_body
    }
    path = call.http.path.format_map({field.name: _segment(request, field) for field in call.path})
    query = {field.name: given[field] for field in call.query if field in given}
    headers = {name: _header_value(name, given[f]) for name, f in call.headers.items() if f in given}
    if call.streams:
        headers["Accept"] = EVENT_STREAM
    body = None
    if call.body is not None:
        whole = getattr(request, call.body.name)
        body = whole if isinstance(whole, bytes) else json_codec.encode(whole)
    elif call.body_fields:
        body = json_codec.encode(request, without=[field.name for field in call.outside_body])
    return http.build_request(call.http.verb, path, params=query, headers=headers, content=body)


def _header_value(name: str, text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise Refusal("header_unsendable", "{name} has characters that no header can carry.", name=name)
    return text.strip()


def is_stream(response: httpx.Response) -> bool:
    return response.is_success and EVENT_STREAM in response.headers.get("Content-Type", "")


def read(call: Binding, content: bytes) -> Message:
    """Raises Malformed. Fields that a newer gateway has added are skipped."""
    answer, whole = call.response(), call.response_body
    if whole is not None and whole.message_type is None:
        setattr(answer, whole.name, content)
    else:
        json_codec.decode(content, getattr(answer, whole.name) if whole else answer, strict=False)
    return answer


def _segment(request: Message, field: FieldDescriptor) -> str:
    """A path segment that is empty or holds a slash would address another call, so it is refused."""
    text = _text(field, getattr(request, field.name))
    if text in ("", ".", "..") or "/" in text:
        raise Refusal("not_a_path_segment", "No {field} can be {text}.", field=field.name, text=repr(text))
    return quote(text, safe="")


def _text(field: FieldDescriptor, value: str | int) -> str:
    if field.enum_type is not None and isinstance(value, int):
        return json_codec.enum_names(field.enum_type).get(value, str(value))
    return str(value).lower() if isinstance(value, bool) else str(value)
