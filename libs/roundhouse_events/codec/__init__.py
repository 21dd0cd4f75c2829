"""Messages to and from the JSON of the public API.

Keys are the proto's field names, zeros are present, every integer is a number, and an enum value is its
lower-case name without the enum's prefix.
"""

from roundhouse_events.codec.fields import INTEGERS, enum_names, is_required, map_value
from roundhouse_events.codec.parsing import parse
from roundhouse_events.codec.quoting import shown
from roundhouse_events.codec.reading import decode, from_document, scalar, unknown_field
from roundhouse_events.codec.writing import encode, to_document

__all__ = [
    "INTEGERS",
    "decode",
    "encode",
    "enum_names",
    "from_document",
    "is_required",
    "map_value",
    "parse",
    "scalar",
    "shown",
    "to_document",
    "unknown_field",
]
