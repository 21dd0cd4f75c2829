"""A shallow copy of a dataclass. Each move makes a dozen, and `copy.copy` is slow on slots."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")


def copy(value: T) -> T:
    """Its class must take all of its fields, two at least, as positional arguments."""
    kind: Any = type(value)
    twin: T = kind(*_values_of(kind)(value))
    return twin


@cache
def _values_of(kind: Any) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*(field.name for field in fields(kind)))
