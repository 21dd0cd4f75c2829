"""Examples of whole requests and answers, put together from those of their parts."""

from collections.abc import Iterator, Sequence
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message_factory import GetMessageClass

from roundhouse_gateway.http.openapi.comments import EXAMPLES, Json
from roundhouse_gateway.http.openapi.schemas import is_always_in_response
from roundhouse_kernel import json_codec


def response(message: Descriptor) -> Json:
    return _object(message, message.fields, for_request=False, ancestors=())


def requests(message: Descriptor, fields: Sequence[FieldDescriptor]) -> Json:
    """Named examples, one for each kind of move, command or order that the request can carry."""
    plain = _object(message, fields, for_request=True, ancestors=())
    return dict(_kinds(plain, fields)) or {"example": plain}


def _kinds(plain: Json, fields: Sequence[FieldDescriptor]) -> Iterator[tuple[str, Json]]:
    for field in fields:
        kind, members = field.message_type, _oneof_members(field)
        if kind is None or field.is_repeated or not (members or json_codec.is_required(field)):
            continue
        rest = {name: value for name, value in plain.items() if name not in members}
        inner = _object(kind, kind.fields, for_request=True, ancestors=())
        deeper = list(_kinds(inner, kind.fields))
        for name, value in deeper:
            yield f"{field.name}.{name}" if members else name, rest | {field.name: value}
        if members and not deeper:
            yield field.name, rest | {field.name: inner}


def _object(
    message: Descriptor,
    fields: Sequence[FieldDescriptor],
    *,
    for_request: bool,
    ancestors: tuple[Descriptor, ...],
) -> Json:
    if (given := EXAMPLES.get(message.full_name)) is not None:
        return (
            given
            if for_request
            else json_codec.to_document(json_codec.from_document(given, GetMessageClass(message)()))
        )
    ancestors += (message,)
    return {
        field.name: _field(field, for_request, ancestors) for field in fields if _is_shown(field, for_request)
    }


def _is_shown(field: FieldDescriptor, for_request: bool) -> bool:
    if members := _oneof_members(field):
        return field.name == members[0]
    if json_codec.is_required(field):
        return True
    if for_request and field.message_type is None:
        return field.full_name in EXAMPLES and not field.has_presence
    return is_always_in_response(field)


def _field(field: FieldDescriptor, for_request: bool, ancestors: tuple[Descriptor, ...]) -> Any:
    if field.full_name in EXAMPLES:
        return EXAMPLES[field.full_name]
    if json_codec.map_value(field) is not None:
        return {}
    if json_codec.is_string_list(field):
        return []
    if (kind := field.message_type) is not None:
        if kind in ancestors:
            return [] if field.is_repeated else {}
        value = _object(kind, kind.fields, for_request=for_request, ancestors=ancestors)
        return [value] if field.is_repeated else value
    if field.is_repeated:
        return []
    if field.enum_type is not None:
        return [*json_codec.enum_names(field.enum_type).values()][:2][-1]
    return "" if field.type == field.TYPE_BYTES else field.default_value


def _oneof_members(field: FieldDescriptor) -> list[str]:
    """The fields of its oneof, itself included. An `optional` field is alone in a oneof, and has none."""
    choice = field.containing_oneof
    return [each.name for each in choice.fields] if choice and choice.name != f"_{field.name}" else []
