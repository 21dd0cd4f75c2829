"""Messages to and from the JSON of the public API.

Keys are the proto's field names, zeros are present, every integer is a number, and an enum value is its
lower-case name without the enum's prefix. Each type's converter is built once from its descriptor.
"""

import base64
import json
import math
import re
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, NamedTuple, NoReturn, TypeVar

from google.protobuf.descriptor import Descriptor, EnumDescriptor, FieldDescriptor
from google.protobuf.message import Message

from roundhouse_events.play.words import Refusal
from roundhouse_proto.base.v1 import http_pb2

M = TypeVar("M", bound=Message)
Convert = Callable[[Any], Any]

MOST_NESTING = 32
INTEGERS = {
    FieldDescriptor.CPPTYPE_INT32: range(-(2**31), 2**31),
    FieldDescriptor.CPPTYPE_UINT32: range(2**32),
    FieldDescriptor.CPPTYPE_INT64: range(-(2**63), 2**63),
    FieldDescriptor.CPPTYPE_UINT64: range(2**64),
}

_dump = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class Malformed(Refusal):
    """A document that does not have the shape of its message."""


def encode(message: Message, without: Collection[str] = ()) -> bytes:
    document = to_document(message)
    for key in without:
        document.pop(key, None)
    return _dump(document).encode()


def to_document(message: Message) -> dict[str, Any]:
    return _writer(message.DESCRIPTOR)(message)


def decode(data: bytes, message: M, *, strict: bool = True) -> M:
    """Fill an empty message. Unless strict, what a newer writer has added is skipped."""
    return from_document(parse(data), message, strict=strict)


def from_document(document: object, message: M, *, strict: bool = True) -> M:
    _fill(message, document, "", strict)
    return message


def parse(data: bytes) -> object:
    try:
        document = json.loads(data, parse_constant=_no_constant, object_pairs_hook=_no_repeats)
    except RecursionError:
        raise _too_deep() from None
    except UnicodeDecodeError as error:
        raise Malformed("bad_encoding", "The body is not UTF-8, at byte {byte}.", byte=error.start) from None
    except json.JSONDecodeError as error:
        raise _not_json(f"{error.msg} at line {error.lineno}, column {error.colno}") from None
    except ValueError:
        raise _not_json("a number has too many digits") from None
    if _nested_beyond(MOST_NESTING, document):
        raise _too_deep()
    return document


@cache
def enum_names(enum: EnumDescriptor) -> dict[int, str]:
    prefix = re.sub(r"(?<!^)(?=[A-Z])", "_", enum.name).upper() + "_"
    return {value.number: value.name.removeprefix(prefix).lower() for value in enum.values}


def map_value(field: FieldDescriptor) -> FieldDescriptor | None:
    """For a map, whose keys must be strings, the field of its values."""
    entry = field.message_type
    return entry.fields_by_name["value"] if entry and entry.GetOptions().map_entry else None


def is_required(field: FieldDescriptor) -> bool:
    return bool(field.GetOptions().Extensions[http_pb2.required])


def scalar(field: FieldDescriptor, value: object, path: str) -> object:
    """A JSON value as a field other than a message takes it."""
    if field.enum_type is not None:
        names = enum_names(field.enum_type)
        for number, name in names.items():
            if name == value:
                return number
        raise _wrong_type(path, "one of " + ", ".join(name for number, name in names.items() if number))
    if field.cpp_type in INTEGERS:
        return _integer(value, INTEGERS[field.cpp_type], path)
    if field.cpp_type == FieldDescriptor.CPPTYPE_STRING:
        return _bytes(value, path) if field.type == FieldDescriptor.TYPE_BYTES else _text(value, path)
    if field.cpp_type == FieldDescriptor.CPPTYPE_BOOL:
        if type(value) is not bool:
            raise _wrong_type(path, "true or false")
    elif not isinstance(value, int | float) or isinstance(value, bool) or not abs(value) < 1e308:
        raise _wrong_type(path, "a finite number")
    return value


def shown(text: str) -> str:
    """A stranger's text, made short and safe enough to quote in a sentence."""
    return "".join(sign if sign.isprintable() else "?" for sign in text[:60]) + "…" * (len(text) > 60)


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
        """Asks once which of many kinds is set."""
        return {
            field.name: convert(value) if (convert := by_name[field.name]) else value
            for field, value in message.ListFields()
        }

    return write if always else write_envelope


def _field_writer(field: FieldDescriptor) -> Convert | None:
    """None where the value is JSON as it stands."""
    if (values := map_value(field)) is not None:
        each = _value_writer(values) or (lambda value: value)
        return lambda pairs: {key: each(pairs[key]) for key in sorted(pairs)}
    one = _value_writer(field)
    if not field.is_repeated:
        return one
    if one is None:
        return lambda items: items[:]
    return lambda items: [one(item) for item in items[:]]


def _value_writer(field: FieldDescriptor) -> Convert | None:
    if field.message_type is not None:
        return _writer(field.message_type)
    if field.enum_type is not None:
        names = enum_names(field.enum_type)
        return lambda number: names.get(number, names[0])
    if field.type == FieldDescriptor.TYPE_BYTES:
        return lambda data: base64.b64encode(data).decode()
    return None


class _Shape(NamedTuple):
    fields: dict[str, FieldDescriptor]
    maps: dict[str, FieldDescriptor]
    required: list[str]


@cache
def _shape(descriptor: Descriptor) -> _Shape:
    return _Shape(
        dict(descriptor.fields_by_name),
        {field.name: values for field in descriptor.fields if (values := map_value(field))},
        [field.name for field in descriptor.fields if is_required(field)],
    )


def _fill(message: Message, document: object, path: str, strict: bool) -> None:
    if not isinstance(document, dict):
        raise _wrong_type(path or "body", "an object")
    shape = _shape(message.DESCRIPTOR)
    prefix = path and f"{path}."
    message.SetInParent()
    for name, value in document.items():
        field = shape.fields.get(name)
        if field is None:
            if strict:
                raise unknown_field(prefix + shown(name))
        elif value is None:
            continue
        elif name in shape.maps:
            _fill_map(getattr(message, name), shape.maps[name], value, prefix + name, strict)
        elif field.is_repeated:
            _fill_list(getattr(message, name), field, value, prefix + name, strict)
        else:
            _fill_one(message, field, value, prefix, strict)
    for name in shape.required:
        if document.get(name) is None:
            raise missing_field(prefix + name)


def _fill_one(message: Message, field: FieldDescriptor, value: object, prefix: str, strict: bool) -> None:
    path = prefix + field.name
    if field.containing_oneof and (rival := message.WhichOneof(field.containing_oneof.name)):
        raise Malformed(
            "rival_fields", "Give `{one}` or `{other}`, not both.", one=prefix + rival, other=path
        )
    if field.message_type is not None:
        _fill(getattr(message, field.name), value, path, strict)
    elif strict or field.enum_type is None or value in enum_names(field.enum_type).values():
        setattr(message, field.name, scalar(field, value, path))


def _fill_list(items: Any, field: FieldDescriptor, values: object, path: str, strict: bool) -> None:
    if not isinstance(values, list):
        raise _wrong_type(path, "a list")
    for index, value in enumerate(values):
        if field.message_type is not None:
            _fill(items.add(), value, f"{path}[{index}]", strict)
        else:
            items.append(scalar(field, value, f"{path}[{index}]"))


def _fill_map(pairs: Any, field: FieldDescriptor, values: object, path: str, strict: bool) -> None:
    if not isinstance(values, dict):
        raise _wrong_type(path, "an object")
    for key, value in values.items():
        place = f"{path}.{shown(key)}"
        if field.message_type is not None:
            _fill(pairs[_text(key, place)], value, place, strict)
        else:
            pairs[_text(key, place)] = scalar(field, value, place)


def _integer(value: object, allowed: range, path: str) -> int:
    if isinstance(value, float) and math.isfinite(value) and value.is_integer():
        value = int(value)
    if type(value) is not int:
        raise _wrong_type(path, "a whole number")
    if value not in allowed:
        raise _wrong_type(path, f"a whole number from {allowed[0]} to {allowed[-1]}")
    return value


def _text(value: object, path: str) -> str:
    if not isinstance(value, str):
        raise _wrong_type(path, "a string")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise _wrong_type(path, "Unicode text, with no lone surrogate") from None
    return value


def _bytes(value: object, path: str) -> bytes:
    try:
        return base64.b64decode(_text(value, path), validate=True)
    except ValueError:
        raise _wrong_type(path, "base64") from None


def _nested_beyond(depth: int, document: object) -> bool:
    level = [document]
    for _ in range(depth + 1):
        holders = [item for item in level if isinstance(item, dict | list)]
        if not holders:
            return False
        level = [inner for item in holders for inner in (item.values() if isinstance(item, dict) else item)]
    return True


def _no_constant(name: str) -> NoReturn:
    raise _not_json(f"{name} is not a number")


def _no_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    document = dict(pairs)
    if len(document) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise Malformed("repeated_field", "`{field}` is given twice.", field=shown(key))
            seen.add(key)
    return document


def unknown_field(path: str) -> Malformed:
    return Malformed("unknown_field", "There is no field `{field}`.", field=path)


def missing_field(path: str) -> Malformed:
    return Malformed("missing_field", "`{field}` is missing.", field=path)


def _wrong_type(path: str, wanted: str) -> Malformed:
    return Malformed("wrong_type", "`{field}` must be {wanted}.", field=path, wanted=wanted)


def _not_json(fault: str) -> Malformed:
    return Malformed("not_json", "The body is not JSON: {fault}.", fault=fault)


def _too_deep() -> Malformed:
    return Malformed("too_deep", "The body is nested more than {most} deep.", most=MOST_NESTING)
