"""Parsed JSON or a message, as a checked form. Each refusal starts with the field at fault, or names it."""

from collections.abc import Sized
from contextlib import suppress
from functools import cache
from typing import TypeVar

import msgspec
from google.protobuf.message import Message
from msgspec import inspect

from roundhouse_kernel.json_codec import from_document, shown, to_document
from roundhouse_kernel.messages import Refusal

F = TypeVar("F", bound=msgspec.Struct)

_SIZED: dict[type, tuple[type[Sized], ...]] = {
    inspect.StrType: (str,),
    inspect.VarTupleType: (list, tuple),
    inspect.DictType: (dict,),
}


def read_form(given: object, form: type[F], message: type[Message]) -> F:
    """`form` mirrors `message`, whose codec words the refusal of a wrong type and reads 3.0 as 3."""
    document = to_document(given) if isinstance(given, Message) else given
    with suppress(msgspec.ValidationError, UnicodeEncodeError):
        return msgspec.convert(document, form)
    _require_limits(document, _type_of(form), "")  # First, because the codec is slow on what is oversized.
    return msgspec.convert(to_document(from_document(document, message())), form)


def require_within(value: float, least: int, most: int, field: str) -> None:
    if not least <= value <= most:
        raise Refusal(
            "graph_out_of_range",
            "{field}: this must be from {least} to {most}, not {value}.",
            field=field,
            least=least,
            most=most,
            value=value if isinstance(value, int) and abs(value) < 2**53 else shown(repr(value)),
        )


@cache
def _type_of(form: type[msgspec.Struct]) -> inspect.Type:
    return inspect.type_info(form)


def _require_limits(value: object, kind: inspect.Type, field: str) -> None:
    """Passes over a value of the wrong type."""
    if (most := getattr(kind, "max_length", None)) and isinstance(value, _SIZED[type(kind)]):
        require_within(len(value), 0, most, f"the length of {field}")
    match kind, value:
        case inspect.IntType(ge=int(least), le=int(most)), int(number) | float(number):
            require_within(number, least, most, field)
        case inspect.UnionType(types=(optional, _)), _:
            _require_limits(value, optional, field)
        case inspect.VarTupleType(item_type=each), list(items) | tuple(items):
            for index, item in enumerate(items):
                _require_limits(item, each, f"{field}[{index}]")
        case inspect.DictType(value_type=each), dict(pairs):
            for key, item in pairs.items():
                _require_limits(item, each, f"{field}.{shown(str(key))}")
        case inspect.StructType(fields=fields), dict(pairs):
            for part in fields:
                if part.name in pairs:
                    _require_limits(pairs[part.name], part.type, f"{field}.{part.name}".lstrip("."))
