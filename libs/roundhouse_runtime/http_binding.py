"""Where each field of a public call travels in HTTP, for the gateway, its description and the client."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from google.protobuf.descriptor import FieldDescriptor, MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from roundhouse_proto.base.v1 import http_pb2


@dataclass(frozen=True, eq=False)
class Binding:
    method: MethodDescriptor
    http: http_pb2.Http
    request: type[Message]
    response: type[Message]
    path: tuple[FieldDescriptor, ...]
    headers: dict[str, FieldDescriptor]
    query: tuple[FieldDescriptor, ...]
    body: FieldDescriptor | None
    """The field that is the whole body."""
    body_fields: tuple[FieldDescriptor, ...]
    """If there is no such field, the fields that make up the body's object."""
    response_body: FieldDescriptor | None

    @cached_property
    def name(self) -> str:
        return self.method.name

    @cached_property
    def streams(self) -> bool:
        return bool(self.method.server_streaming)

    @cached_property
    def outside_body(self) -> tuple[FieldDescriptor, ...]:
        return (*self.path, *self.headers.values(), *self.query)


@cache
def binding(method: MethodDescriptor) -> Binding:
    http = method.GetOptions().Extensions[http_pb2.http]
    fields = method.input_type.fields_by_name
    path = tuple(fields[name] for name in re.findall(r"{(\w+)}", http.path))
    headers = {
        header: field
        for field in fields.values()
        if (header := field.GetOptions().Extensions[http_pb2.header])
    }
    body = fields.get(http.body)
    rest = tuple(field for field in fields.values() if field not in (*path, *headers.values(), body))
    rest_in_query = http.verb == "GET" or body is not None
    return Binding(
        method=method,
        http=http,
        request=GetMessageClass(method.input_type),
        response=GetMessageClass(method.output_type),
        path=path,
        headers=headers,
        query=rest if rest_in_query else (),
        body=body,
        body_fields=() if rest_in_query else rest,
        response_body=method.output_type.fields_by_name.get(http.response_body),
    )
