"""JSON to messages. A refusal names the field at fault by its path."""

import base64
import re
from functools import cache
from typing import Any, NamedTuple, TypeVar

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import ListValue

from roundhouse_kernel.errors import Malformed
from roundhouse_kernel.json_codec.fields import INTEGERS, enum_names, is_required, is_string_list, map_value
from roundhouse_kernel.json_codec.parsing import parse, shown
from roundhouse_kernel.messages import Words

M = TypeVar("M", bound=Message)


def decode(data: bytes, message: M, *, strict: bool = True) -> M:
    """Fill an empty message. Unless strict, what a newer writer has added is skipped."""
    return from_document(parse(data), message, strict=strict)


def from_document(document: object, message: M, *, strict: bool = True, path: str = "") -> M:
    """`path` is where the document lies within a larger one, for a refusal to name."""
    _fill(message, document, path, strict)
    return message


def scalar(field: FieldDescriptor, value: object, path: str) -> object:
    """Converts a JSON value for a field that is not a message."""
    if field.enum_type is not None:
        names = enum_names(field.enum_type)
        for number, name in names.items():
            if name == value:
                return number
        known = ", ".join(name for number, name in names.items() if number)
        raise _wrong_type(path, Words("wanted.one_of", "one of {known}", known=known))
    if field.cpp_type in INTEGERS:
        return _integer(value, INTEGERS[field.cpp_type], path)
    if field.cpp_type == FieldDescriptor.CPPTYPE_STRING:
        return _bytes(value, path) if field.type == FieldDescriptor.TYPE_BYTES else _text(value, path)
    if field.cpp_type == FieldDescriptor.CPPTYPE_BOOL:
        if type(value) is not bool:
            raise _wrong_type(path, Words("wanted.boolean", "true or false"))
    elif not isinstance(value, int | float) or isinstance(value, bool) or not abs(value) < 1e308:
        raise _wrong_type(path, Words("wanted.number", "a finite number"))
    return value


def unknown_field(path: str) -> Malformed:
    return Malformed("unknown_field", "There is no field `{field}`.", field=path)


class _FieldInfo(NamedTuple):
    """A cache of a field's descriptor, whose properties are slow to read."""

    field: FieldDescriptor
    is_map: bool
    is_list: bool
    is_message: bool
    oneof: str


class _MessageInfo(NamedTuple):
    fields: dict[str, _FieldInfo]
    required: list[str]


@cache
def _message_info(descriptor: Descriptor) -> _MessageInfo:
    fields = {
        field.name: _FieldInfo(
            field,
            map_value(field) is not None,
            field.is_repeated,
            field.message_type is not None,
            oneof.name if (oneof := field.containing_oneof) and len(oneof.fields) > 1 else "",
        )
        for field in descriptor.fields
    }
    return _MessageInfo(fields, [field.name for field in descriptor.fields if is_required(field)])


def _fill(message: Message, document: object, path: str, strict: bool) -> None:
    if not isinstance(document, dict):
        raise _wrong_type(path or "body", Words("wanted.object", "an object"))
    fields, required = _message_info(message.DESCRIPTOR)
    prefix = path and f"{path}."
    message.SetInParent()
    for name, value in document.items():
        if name not in fields:
            if strict:
                raise unknown_field(prefix + shown(name))
            continue
        if value is None:
            continue
        field, is_map, is_list, is_message, oneof = fields[name]
        if oneof and len(document) > 1 and (rival := message.WhichOneof(oneof)):
            raise Malformed(
                "rival_fields",
                "Give `{one}` or `{other}`, not both.",
                one=prefix + rival,
                other=prefix + name,
            )
        if is_map:
            _fill_map(getattr(message, name), field, value, prefix + name, strict)
        elif is_list:
            _fill_list(getattr(message, name), field, value, prefix + name, strict)
        elif is_message:
            _fill(getattr(message, name), value, prefix + name, strict)
        elif strict or field.enum_type is None or value in enum_names(field.enum_type).values():
            setattr(message, name, scalar(field, value, prefix + name))
    for name in required:
        if document.get(name) is None:
            raise Malformed("missing_field", "`{field}` is missing.", field=prefix + name)


def _fill_list(items: Any, field: FieldDescriptor, values: object, path: str, strict: bool) -> None:
    if not isinstance(values, list):
        raise _wrong_type(path, Words("wanted.list", "a list"))
    for index, value in enumerate(values):
        if field.message_type is None:
            items.append(scalar(field, value, f"{path}[{index}]"))
        elif is_string_list(field):
            _fill_strings(items.add(), value, f"{path}[{index}]")
        else:
            _fill(items.add(), value, f"{path}[{index}]", strict)


def _fill_strings(items: ListValue, values: object, path: str) -> None:
    if not isinstance(values, list):
        raise _wrong_type(path, Words("wanted.list", "a list"))
    for index, value in enumerate(values):
        items.values.add(string_value=_text(value, f"{path}[{index}]"))


def _fill_map(pairs: Any, field: FieldDescriptor, values: object, path: str, strict: bool) -> None:
    if not isinstance(values, dict):
        raise _wrong_type(path, Words("wanted.object", "an object"))
    assert field.message_type is not None
    key_field, value_field = field.message_type.fields
    for name, value in values.items():
        place = f"{path}.{shown(name)}"
        is_number = key_field.cpp_type in INTEGERS and re.fullmatch(r"-?[0-9]{1,20}", name)
        key = scalar(key_field, int(name) if is_number else name, place)
        if value_field.message_type is not None:
            _fill(pairs[key], value, place, strict)
        else:
            pairs[key] = scalar(value_field, value, place)


def _integer(value: object, allowed: range, path: str) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int:
        raise _wrong_type(path, Words("wanted.whole", "a whole number"))
    if value not in allowed:
        wanted = Words(
            "wanted.range", "a whole number from {least} to {most}", least=allowed[0], most=allowed[-1]
        )
        raise _wrong_type(path, wanted)
    return value


def _text(value: object, path: str) -> str:
    if not isinstance(value, str):
        raise _wrong_type(path, Words("wanted.string", "a string"))
    try:
        value.encode()
    except UnicodeEncodeError:
        raise _wrong_type(path, Words("wanted.unicode", "Unicode text, with no lone surrogate")) from None
    return value


def _bytes(value: object, path: str) -> bytes:
    try:
        return base64.b64decode(_text(value, path), validate=True)
    except ValueError:
        raise _wrong_type(path, Words("wanted.base64", "base64")) from None


def _wrong_type(path: str, wanted: Words) -> Malformed:
    return Malformed("wrong_type", "`{field}` must be {wanted}.", field=path, wanted=wanted)
