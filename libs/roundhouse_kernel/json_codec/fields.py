"""What protobuf's descriptors say about a field's JSON form."""

import re
from functools import cache

from google.protobuf.descriptor import EnumDescriptor, FieldDescriptor
from google.protobuf.struct_pb2 import ListValue

from roundhouse_proto.base.v1 import http_pb2

INTEGERS = {
    FieldDescriptor.CPPTYPE_INT32: range(-(2**31), 2**31),
    FieldDescriptor.CPPTYPE_UINT32: range(2**32),
    FieldDescriptor.CPPTYPE_INT64: range(-(2**63), 2**63),
    FieldDescriptor.CPPTYPE_UINT64: range(2**64),
}


@cache
def enum_names(enum: EnumDescriptor) -> dict[int, str]:
    prefix = re.sub(r"(?<!^)(?=[A-Z])", "_", enum.name).upper() + "_"
    return {value.number: value.name.removeprefix(prefix).lower() for value in enum.values}


def map_value(field: FieldDescriptor) -> FieldDescriptor | None:
    """For a map, whose keys must be strings or integers, the field of its values."""
    entry = field.message_type
    return entry.fields_by_name["value"] if entry and entry.GetOptions().map_entry else None


def is_string_list(field: FieldDescriptor) -> bool:
    """Protobuf has no list of lists, so the inner one is a ListValue. The API puts only strings in it."""
    return field.message_type is ListValue.DESCRIPTOR


def is_required(field: FieldDescriptor) -> bool:
    return bool(field.GetOptions().Extensions[http_pb2.required])
