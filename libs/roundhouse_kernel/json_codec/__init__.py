"""Messages to and from the JSON of the public API.

Keys are the proto's field names, zeros are present, every integer is a number, and an enum value is its
lower-case name without the enum's prefix.

This codec is used in place of protobuf's json_format, which spells enums and 64-bit integers differently, and
takes 4 to 5 times as long to write a view and 2 to 3 times as long to read a move (benchmarks/json_codec.py).
"""

from roundhouse_kernel.json_codec.fields import INTEGERS, enum_names, is_required, is_string_list, map_value
from roundhouse_kernel.json_codec.parsing import parse, shown
from roundhouse_kernel.json_codec.reading import decode, from_document, scalar, unknown_field
from roundhouse_kernel.json_codec.writing import encode, to_document

__all__ = [
    "INTEGERS",
    "decode",
    "encode",
    "enum_names",
    "from_document",
    "is_required",
    "is_string_list",
    "map_value",
    "parse",
    "scalar",
    "shown",
    "to_document",
    "unknown_field",
]
