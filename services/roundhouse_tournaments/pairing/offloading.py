"""Lets the rules call a long pure computation that the service runs in another process.

The rules cannot await, and they run under a tournament's lock. So in the service `offloaded` raises
`ResultNeeded`, the lock is released while a child process computes, and the rule is then called again.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Computation(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]


class ResultNeeded(Exception):
    def __init__(self, computation: Computation) -> None:
        self.computation = computation


RESULTS: ContextVar[Callable[[Computation], object] | None] = ContextVar("results", default=None)
"""Returns a computation's result, or raises ResultNeeded. If unset, computations run in this process."""


def offloaded(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Call `function`. Its arguments must be picklable, and share no mutable state with the tournament."""
    results = RESULTS.get()
    return function(*arguments) if results is None else cast(T, results(Computation(function, arguments)))
