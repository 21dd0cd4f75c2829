"""Converts tasks to and from their protobuf message, whose fields name the steps' arguments."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from roundhouse_civilization.rules.hexes import read_space, write_space
from roundhouse_civilization.rules.state import Figure, Task
from roundhouse_proto.civilization.v1 import pieces_pb2

ARGUMENTS = frozenset(pieces_pb2.Task.DESCRIPTOR.fields_by_name) - {"step", "source"}
CACHE_SIZE = 2**12
"""The same tasks come up in every game, so all games share the caches."""


def write_task(task: Task) -> pieces_pb2.Task:
    """The task as a message. The message may be cached, so copy it into another and never change it."""
    plain = _READERS.keys().isdisjoint(task.arguments)
    return (_write_plain if plain else _write)(task.step, task.source, *task.arguments.items())


def _write(step: str, source: str, *arguments: tuple[str, Any]) -> pieces_pb2.Task:
    fields = {
        name: _WRITERS[name](value) if name in _WRITERS else value
        for name, value in arguments
        if value is not None
    }
    return pieces_pb2.Task(step=step, source=source, **fields)


_write_plain = lru_cache(maxsize=CACHE_SIZE)(_write)


def read_task(message: pieces_pb2.Task) -> Task:
    """The task that a message holds. An argument that was None or empty gets the step's default."""
    return _read_encoded(message.SerializeToString())


@lru_cache(maxsize=CACHE_SIZE)
def _read_encoded(encoded: bytes) -> Task:
    return _read(pieces_pb2.Task.FromString(encoded))


def _read(message: pieces_pb2.Task) -> Task:
    """Nested tasks bypass the cache, since `order_effects` tells equal tasks apart by identity."""
    arguments = {}
    for field, value in message.ListFields():
        if (name := field.name) in ARGUMENTS:
            arguments[name] = _READERS[name](value) if name in _READERS else value
    return Task(message.step, arguments, message.source)


def _each(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda items: tuple(map(convert, items))


_WRITERS: dict[str, Callable[[Any], Any]] = {
    "space": write_space,
    "trail": _each(write_space),
    "figure": Figure.message,
    "figures": _each(Figure.message),
    "tasks": _each(write_task),
}
_READERS: dict[str, Callable[[Any], Any]] = {
    "space": read_space,
    "trail": _each(read_space),
    "figure": Figure.read,
    "figures": _each(Figure.read),
    "positions": tuple,
    "tasks": _each(_read),
}
