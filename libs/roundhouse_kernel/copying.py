"""A shallow copy of a dataclass. Each move makes a dozen, and `copy.copy` is slow on slots."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")


def copy(value: T) -> T:
    """The class must have at least two fields, and take all of them as positional arguments."""
    kind: Any = type(value)
    copied: T = kind(*_values_of(kind)(value))
    return copied


@cache
def _values_of(kind: Any) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*(field.name for field in fields(kind)))
