"""Fills the placeholders of a log line from its event."""

from collections.abc import Callable, Mapping
from string import Formatter
from typing import Any

from google.protobuf.message import Message

from roundhouse_kernel.messages import Value, Who, Words

Line = Callable[[Any], Words]


class LogLineFormatter:
    """A placeholder takes the event's field of the same name, unless the title gives a reader for it.

    `{player}` is the event's seat.
    """

    def __init__(self, **readers: Callable[[Any], Value]) -> None:
        self._readers = {"player": lambda event: Who(event.seat), **readers}

    def filled(self, line: Words, event: Message, **more: Value) -> Words:
        names = (name for _, name, _, _ in Formatter().parse(line.template) if name and name not in more)
        arguments = {
            name: self._readers[name](event) if name in self._readers else getattr(event, name)
            for name in names
        }
        return Words(line.key, line.template, **arguments, **more)

    def either(self, field: str, if_set: Words, otherwise: Words) -> Line:
        return lambda event: self.filled(if_set if _is_set(event, field) else otherwise, event)

    def by(self, field: str, lines: Mapping[Any, Words]) -> Line:
        return lambda event: self.filled(lines[getattr(event, field)], event)


def _is_set(event: Message, field: str) -> bool:
    if event.DESCRIPTOR.fields_by_name[field].has_presence:
        return event.HasField(field)
    return bool(getattr(event, field))
