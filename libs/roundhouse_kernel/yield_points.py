"""Where long-running pure code can be paused or stopped by the runtime's time slicing."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

CHECKPOINT: ContextVar[Callable[[], None] | None] = ContextVar("checkpoint", default=None)
"""Set only in the thread of a paced job."""


def checkpointed(items: Iterable[T]) -> Iterable[T]:
    """The same items. In a paced job, the thread may wait or be stopped before each."""
    checkpoint = CHECKPOINT.get()
    return items if checkpoint is None else _with(checkpoint, items)


def checkpoint_hook() -> Callable[[T], T] | None:
    """For a parser that calls a hook with each value. None outside a paced job."""
    checkpoint = CHECKPOINT.get()
    if checkpoint is None:
        return None

    def hook(value: T) -> T:
        checkpoint()
        return value

    return hook


def _with(checkpoint: Callable[[], None], items: Iterable[T]) -> Iterator[T]:
    for item in items:
        checkpoint()
        yield item
