"""Long pure computations, which the rules call as any function and the service runs in another process.

The rules cannot await, and hold a tournament's lock. So under the service `offloaded` raises `ResultNeeded`,
the lock is released while a child process computes, and the rule is called again with the result at hand.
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
"""Gives a computation's result, or raises ResultNeeded. Where it is not set, the work is done in place."""


def offloaded(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """The arguments must be picklable, and share nothing that changes with the tournament."""
    results = RESULTS.get()
    return function(*arguments) if results is None else cast(T, results(Computation(function, arguments)))
