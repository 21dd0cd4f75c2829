"""Messages to JSON. Every view passes through here, so each type's writer is built once."""

import base64
from collections.abc import Callable, Collection
from functools import cache
from typing import Any

import orjson
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import ListValue

from roundhouse_kernel.json_codec.fields import enum_names, is_string_list, map_value

Convert = Callable[[Any], Any]


def encode(message: Message, without: Collection[str] = ()) -> bytes:
    document = to_document(message)
    for key in without:
        document.pop(key, None)
    return orjson.dumps(document, option=orjson.OPT_NON_STR_KEYS)


def to_document(message: Message) -> dict[str, Any]:
    return _writer(message.DESCRIPTOR)(message)


@cache
def _writer(descriptor: Descriptor) -> Callable[[Message], dict[str, Any]]:
    always = [(field.name, _field_writer(field)) for field in descriptor.fields if not field.has_presence]
    if_set = [(field.name, _field_writer(field)) for field in descriptor.fields if field.has_presence]
    by_name = dict(if_set)

    def write(message: Message) -> dict[str, Any]:
        document = {}
        for name, convert in always:
            document[name] = convert(getattr(message, name)) if convert else getattr(message, name)
        for name, convert in if_set:
            if message.HasField(name):
                document[name] = convert(getattr(message, name)) if convert else getattr(message, name)
        return document

    def write_envelope(message: Message) -> dict[str, Any]:
        """Uses ListFields, which is faster than asking about each of many alternatives."""
        return {
            field.name: convert(value) if (convert := by_name[field.name]) else value
            for field, value in message.ListFields()
        }

    return write if always else write_envelope


def _field_writer(field: FieldDescriptor) -> Convert | None:
    """The field's converter, or None if its value needs no conversion."""
    if (values := map_value(field)) is not None:
        each = _value_writer(values) or (lambda value: value)
        return lambda pairs: {str(key): each(pairs[key]) for key in sorted(pairs)}
    one = _value_writer(field)
    if not field.is_repeated:
        return one
    if one is None:
        return lambda items: items[:]
    return lambda items: [one(item) for item in items[:]]


def _value_writer(field: FieldDescriptor) -> Convert | None:
    if is_string_list(field):
        return _strings
    if (kind := field.message_type) is not None:
        # The writer of a recursive type may still be under construction, so it is looked up late.
        return (lambda inner: _writer(kind)(inner)) if _is_recursive(kind) else _writer(kind)
    if field.enum_type is not None:
        names = enum_names(field.enum_type)
        return lambda number: names.get(number, names[0])
    if field.type == FieldDescriptor.TYPE_BYTES:
        return lambda data: base64.b64encode(data).decode()
    return None


def _strings(items: ListValue) -> list[str | None]:
    """A gRPC client can send any value. All but strings are written as null, which a reader refuses."""
    return [item.string_value if item.HasField("string_value") else None for item in items.values]


@cache
def _is_recursive(kind: Descriptor) -> bool:
    seen: set[Descriptor] = set()
    unread = [kind]
    while unread:
        held = {field.message_type for field in unread.pop().fields if field.message_type} - seen
        seen |= held
        unread += held
    return kind in seen
