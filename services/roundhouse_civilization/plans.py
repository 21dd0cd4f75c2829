"""Tasks to and from their message. A step's arguments are named after the message's fields."""

from collections.abc import Callable
from typing import Any

from roundhouse_civilization.hexes import read_space, write_space
from roundhouse_civilization.state import Figure, Task
from roundhouse_proto.civilization.v1 import pieces_pb2

ARGUMENTS = frozenset(pieces_pb2.Task.DESCRIPTOR.fields_by_name) - {"step", "source"}


def write_task(task: Task) -> pieces_pb2.Task:
    fields = {
        name: _WRITERS[name](value) if name in _WRITERS else value
        for name, value in task.arguments.items()
        if value is not None
    }
    return pieces_pb2.Task(step=task.step, source=task.source, **fields)


def read_task(message: pieces_pb2.Task) -> Task:
    """An argument that was None or empty is left to the step's default."""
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
    "tasks": _each(read_task),
}
