"""/openapi.json, from the descriptors and comments of the proto."""

import json
from collections.abc import Iterable, Sequence
from http import HTTPStatus
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor

from roundhouse_events import codec
from roundhouse_events.binding import Binding
from roundhouse_proto.api.v1.problem_pb2 import Problem
from roundhouse_proto.base.v1.http_pb2 import AUTH_OPTIONAL, AUTH_REQUIRED

Json = dict[str, Any]

SECURITY: dict[int, list[Json]] = {AUTH_OPTIONAL: [{}, {"token": []}], AUTH_REQUIRED: [{"token": []}]}
TICKET: Json = {
    "name": "ticket",
    "in": "query",
    "required": False,
    "schema": {"type": "string"},
    "description": "From `POST /v1/tickets`, in place of a token. Only a stream or a WebSocket takes it.",
}


def describe(calls: Sequence[Binding]) -> Json:
    description = _Description(calls)
    paths: dict[str, Json] = {}
    for call in calls:
        verbs = paths.setdefault(call.http.path, {})
        verb = call.http.verb.lower()
        operation = description.operation(call)
        verbs[verb] = _merged(verbs[verb], operation) if verb in verbs else operation
    services = dict.fromkeys(call.method.containing_service for call in calls)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Roundhouse", "version": version("roundhouse")},
        "tags": [{"name": service.name, **description.comment(service.full_name)} for service in services],
        "paths": paths,
        "components": {
            "schemas": dict(sorted(description.schemas.items())),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


class _Description:
    """Gathers a schema for every type that its operations mention."""

    def __init__(self, calls: Sequence[Binding]) -> None:
        self._sent = {message for call in calls for message in _within(call.method.input_type)}
        self.schemas: dict[str, Json] = {}
        self._comments = json.loads(files("roundhouse_proto.api.v1").joinpath("comments.json").read_bytes())

    def comment(self, name: str) -> Json:
        return {"description": self._comments[name]} if name in self._comments else {}

    def operation(self, call: Binding) -> Json:
        comment = self._comments[call.method.full_name]
        operation = {
            "operationId": call.method.name,
            "tags": [call.method.containing_service.name],
            "summary": comment.splitlines()[0],
            "description": comment,
            "security": SECURITY.get(call.http.auth, []),
            "parameters": [
                *(self._parameter("path", field.name, field) for field in call.path),
                *(self._parameter("query", field.name, field) for field in call.query),
                *(self._parameter("header", header, field) for header, field in call.headers.items()),
                *([TICKET] if call.method.server_streaming else []),
            ],
            "responses": self._successes(call) | self._failures(call),
        }
        if call.body or call.body_fields:
            schema = self._whole(call.body) if call.body else self._object(call.body_fields)
            operation["requestBody"] = {"required": True, "content": {"application/json": {"schema": schema}}}
        return operation

    def _parameter(self, place: str, name: str, field: FieldDescriptor) -> Json:
        parameter = {"name": name, "in": place, "required": place == "path", "schema": self._value(field)}
        return parameter | self.comment(field.full_name)

    def _successes(self, call: Binding) -> Json:
        whole = call.response_body
        schema = self._whole(whole) if whole else self._message(call.method.output_type)
        media = "text/event-stream" if call.method.server_streaming else "application/json"
        if call.http.media_type:
            media, schema = call.http.media_type, schema | {"type": "string"}
        statuses = [call.http.status or 200, *([202] if call.http.accepted_when else [])]
        return {str(status): _response(status, media, schema) for status in statuses}

    def _failures(self, call: Binding) -> Json:
        statuses = {400, 429, 503, *call.http.refusals}
        statuses |= {401} if call.http.auth else set()
        statuses |= {408, 413} if call.http.verb == "POST" else set()
        problem = self._message(Problem.DESCRIPTOR)
        return {
            str(status): _response(status, "application/problem+json", problem) for status in sorted(statuses)
        }

    def _whole(self, field: FieldDescriptor) -> Json:
        schema = self._value(field) if field.message_type else {"type": "object"}
        return schema | self.comment(field.full_name)

    def _message(self, message: Descriptor) -> Json:
        if (name := _name(message)) not in self.schemas:
            self.schemas[name] = {}
            self.schemas[name] = self._object(message.fields) | self.comment(message.full_name)
        return _reference(name)

    def _object(self, fields: Sequence[FieldDescriptor]) -> Json:
        properties = {field.name: self._field(field) | self.comment(field.full_name) for field in fields}
        schema: Json = {"type": "object", "properties": properties}
        if required := [field.name for field in fields if self._is_always_there(field)]:
            schema["required"] = required
        choices = dict.fromkeys(field.containing_oneof for field in fields)
        for choice in choices:
            if choice is not None and len(choice.fields) > 1:
                schema |= _at_most_one([field.name for field in choice.fields], schema)
        return schema

    def _is_always_there(self, field: FieldDescriptor) -> bool:
        """The gateway writes zeros out, but a request may leave them out."""
        return codec.is_required(field) or not (field.has_presence or field.containing_type in self._sent)

    def _field(self, field: FieldDescriptor) -> Json:
        if (values := codec.map_value(field)) is not None:
            return {"type": "object", "additionalProperties": self._value(values)}
        return {"type": "array", "items": self._value(field)} if field.is_repeated else self._value(field)

    def _value(self, field: FieldDescriptor) -> Json:
        if field.message_type is not None:
            return self._message(field.message_type)
        if field.enum_type is not None:
            return self._enum(field.enum_type)
        if field.cpp_type in codec.INTEGERS:
            return {
                "type": "integer",
                "format": "int32" if field.cpp_type == field.CPPTYPE_INT32 else "int64",
            }
        if field.type == field.TYPE_BYTES:
            return {"type": "string", "contentEncoding": "base64"}
        return {"type": {field.TYPE_STRING: "string", field.TYPE_BOOL: "boolean"}.get(field.type, "number")}

    def _enum(self, enum: EnumDescriptor) -> Json:
        names = codec.enum_names(enum)
        lines = [self._comments.get(enum.full_name, ""), ""] + [
            f"- `{names[value.number]}`: {self._comments[key]}"
            for value in enum.values
            if (key := f"{enum.full_name}.{value.name}") in self._comments
        ]
        description = "\n".join(lines).strip()
        self.schemas[_name(enum)] = {"type": "string", "enum": [*names.values()], "description": description}
        return _reference(_name(enum))


def _at_most_one(names: Sequence[str], schema: Json) -> Json:
    if len(names) == len(schema["properties"]):
        return {"maxProperties": 1}
    rivals = {name: {"properties": {other: False for other in names if other != name}} for name in names}
    return {"dependentSchemas": schema.get("dependentSchemas", {}) | rivals}


def _within(message: Descriptor) -> Iterable[Descriptor]:
    yield message
    for field in message.fields:
        if field.message_type is not None:
            yield from _within(field.message_type)


def _merged(plain: Json, streaming: Json) -> Json:
    """Two calls that share a path are one operation, with a media type each."""
    plain["description"] += "\n\n" + streaming["description"]
    plain["parameters"] += [extra for extra in streaming["parameters"] if extra not in plain["parameters"]]
    plain["responses"]["200"]["content"] |= streaming["responses"]["200"]["content"]
    return plain


def _response(status: int, media: str, schema: Json) -> Json:
    return {"description": HTTPStatus(status).phrase, "content": {media: {"schema": schema}}}


def _name(kind: Descriptor | EnumDescriptor) -> str:
    """Such as `rail.v1.LayTile`."""
    return kind.full_name.partition(".")[2]


def _reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}
