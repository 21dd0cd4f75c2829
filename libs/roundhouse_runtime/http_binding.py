"""Where each field of a public call travels in HTTP, for the gateway, its description and the client."""

import re
from collections.abc import Mapping
from functools import cache

from google.protobuf.descriptor import FieldDescriptor, MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from roundhouse_proto.base.v1 import http_pb2


class Binding:
    def __init__(self, method: MethodDescriptor) -> None:
        self.method = method
        self.name: str = method.name
        self.streams = bool(method.server_streaming)
        self.request: type[Message] = GetMessageClass(method.input_type)
        self.response: type[Message] = GetMessageClass(method.output_type)
        self.http: http_pb2.Http = method.GetOptions().Extensions[http_pb2.http]

        fields: Mapping[str, FieldDescriptor] = method.input_type.fields_by_name
        self.path = tuple(fields[name] for name in re.findall(r"{(\w+)}", self.http.path))
        self.headers: dict[str, FieldDescriptor] = {
            header: field
            for field in fields.values()
            if (header := field.GetOptions().Extensions[http_pb2.header])
        }
        self.body = fields.get(self.http.body)
        """The field that is the whole body."""
        placed = (*self.path, *self.headers.values(), self.body)
        rest = tuple(field for field in fields.values() if field not in placed)
        rest_in_query = self.http.verb == "GET" or self.body is not None
        self.query = rest if rest_in_query else ()
        self.body_fields = () if rest_in_query else rest
        """If no field is the whole body, the fields that make up the body's object."""
        self.outside_body = (*self.path, *self.headers.values(), *self.query)

        self.status = self.http.status or 200
        self.accepted_when = self.http.accepted_when
        self.media_type = self.http.media_type or "application/json"
        self.response_body = method.output_type.fields_by_name.get(self.http.response_body)


binding = cache(Binding)
