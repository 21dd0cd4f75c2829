"""The JSON Schema of each message, as the codec reads and writes it."""

from collections.abc import Sequence

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor

from roundhouse_gateway.http.openapi.comments import COMMENTS, EXAMPLES, Json, described
from roundhouse_kernel import json_codec
from roundhouse_proto.base.v1 import options_pb2


class SchemaBuilder:
    """Adds to `components` a schema for every type that it visits.

    A request may leave out zeros and a response never does, so a message has a schema for each direction.
    """

    def __init__(self, components: Json, *, for_request: bool) -> None:
        self._components = components
        self._for_request = for_request

    def message(self, message: Descriptor) -> Json:
        name = _name(message) + "Input" * self._for_request
        if name not in self._components:
            self._components[name] = {}
            self._components[name] = self.object(message.fields) | _described(message)
        return _reference(name)

    def object(self, fields: Sequence[FieldDescriptor]) -> Json:
        properties = {field.name: self.field(field) | described(field) for field in fields}
        schema: Json = {"type": "object", "properties": properties}
        if required := [field.name for field in fields if self._is_required(field)]:
            schema["required"] = required
        if self._for_request:
            schema["additionalProperties"] = False
        for choice in dict.fromkeys(field.containing_oneof for field in fields):
            if choice is not None and len(choice.fields) > 1:
                schema |= _at_most_one([field.name for field in choice.fields], schema)
        return schema

    def field(self, field: FieldDescriptor) -> Json:
        if (values := json_codec.map_value(field)) is not None:
            schema = {"type": "object", "additionalProperties": self._value(values)}
        elif field.is_repeated:
            schema = {"type": "array", "items": self._value(field)}
        else:
            schema = self._value(field)
        return schema | ({"examples": [EXAMPLES[field.full_name]]} if field.full_name in EXAMPLES else {})

    def _is_required(self, field: FieldDescriptor) -> bool:
        return json_codec.is_required(field) or (not self._for_request and is_always_in_response(field))

    def _value(self, field: FieldDescriptor) -> Json:
        if json_codec.is_string_list(field):
            return {"type": "array", "items": {"type": "string"}}
        if field.message_type is not None:
            return self.message(field.message_type)
        if field.enum_type is not None:
            return self._enum(field.enum_type)
        if field.cpp_type in json_codec.INTEGERS:
            width = "int32" if field.cpp_type == field.CPPTYPE_INT32 else "int64"
            return {"type": "integer", "format": width}
        if field.type == field.TYPE_BYTES:
            return {"type": "string", "contentEncoding": "base64"}
        return {"type": {field.TYPE_STRING: "string", field.TYPE_BOOL: "boolean"}.get(field.type, "number")}

    def _enum(self, enum: EnumDescriptor) -> Json:
        names = json_codec.enum_names(enum)
        lines = [COMMENTS.get(enum.full_name, ""), ""] + [
            f"- `{names[value.number]}`: {COMMENTS[key]}"
            for value in enum.values
            if (key := f"{enum.full_name}.{value.name}") in COMMENTS
        ]
        description = "\n".join(lines).strip()
        self._components[_name(enum)] = {
            "type": "string",
            "enum": [*names.values()],
            "description": description,
        }
        return _reference(_name(enum))


def is_always_in_response(field: FieldDescriptor) -> bool:
    return not field.has_presence or bool(field.GetOptions().Extensions[options_pb2.always])


def _described(message: Descriptor) -> Json:
    call = message.name.removesuffix("Response")
    return described(message) or ({"description": f"The answer to `{call}`."} if call != message.name else {})


def _at_most_one(names: Sequence[str], schema: Json) -> Json:
    if len(names) == len(schema["properties"]):
        return {"maxProperties": 1}
    exclusions = {name: {"properties": {other: False for other in names if other != name}} for name in names}
    return {"dependentSchemas": schema.get("dependentSchemas", {}) | exclusions}


def _name(kind: Descriptor | EnumDescriptor) -> str:
    """Such as `rail.v1.LayTile`."""
    return kind.full_name.partition(".")[2]


def _reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}
