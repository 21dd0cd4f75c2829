"""Wraps moves, events, views and options in the envelopes of game.proto, using only their descriptors."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import NamedTuple, TypeVar

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message

from roundhouse_proto.base.v1 import options_pb2
from roundhouse_proto.game.v1 import game_pb2

Envelope = TypeVar(
    "Envelope", game_pb2.Move, game_pb2.Event, game_pb2.View, game_pb2.Options, game_pb2.Components
)


class MoveKind(NamedTuple):
    name: str
    service: str
    any_time: bool
    out_of_turn: bool


def wrap(envelope: type[Envelope], bare: Message) -> Envelope:
    return put(envelope(), bare)


def put(wrapped: Envelope, bare: Message) -> Envelope:
    """Fills an empty envelope, which may already be part of a larger message, to save a copy."""
    inner = _getter(wrapped.DESCRIPTOR, bare.DESCRIPTOR)(wrapped)
    inner.SetInParent()
    inner.CopyFrom(bare)
    return wrapped


def unwrap(wrapped: Envelope) -> Message | None:
    """What the envelope holds; None if it is empty."""
    title = wrapped.WhichOneof("title")
    if title is None:
        return None
    inner: Message = getattr(wrapped, title)
    if not _has_kinds(inner.DESCRIPTOR):
        return inner
    kind = inner.WhichOneof("kind")
    return None if kind is None else getattr(inner, kind)


def move_kind(move: Message) -> MoveKind:
    return _move_kind(move.DESCRIPTOR)


@cache
def _getter(envelope: Descriptor, bare: Descriptor) -> Callable[[Message], Message]:
    path = _paths(envelope)[bare.full_name]
    return attrgetter(".".join(field.name for field in path))


@cache
def _has_kinds(inner: Descriptor) -> bool:
    return "kind" in inner.oneofs_by_name


@cache
def _move_kind(move: Descriptor) -> MoveKind:
    field = _paths(game_pb2.Move.DESCRIPTOR)[move.full_name][-1]
    options = field.GetOptions().Extensions
    return MoveKind(
        field.name,
        options[options_pb2.decided_by],
        options[options_pb2.any_time],
        options[options_pb2.out_of_turn],
    )


@cache
def _paths(envelope: Descriptor) -> dict[str, tuple[FieldDescriptor, ...]]:
    """For each type of bare message, the fields that lead down to it."""
    paths: dict[str, tuple[FieldDescriptor, ...]] = {}
    for title in envelope.oneofs_by_name["title"].fields:
        assert title.message_type is not None
        kinds = title.message_type.oneofs_by_name.get("kind")
        if kinds is None:
            paths[title.message_type.full_name] = (title,)
        else:
            paths |= {
                kind.message_type.full_name: (title, kind) for kind in kinds.fields if kind.message_type
            }
    return paths
