"""Where long-running pure code can be paused or stopped by the runtime's time slicing."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

CHECKPOINT: ContextVar[Callable[[], None] | None] = ContextVar("checkpoint", default=None)
"""Set only in the thread of a time-sliced job."""


def checkpointed(items: Iterable[T]) -> Iterable[T]:
    """Yields the items. In a time-sliced job, the thread may pause or be stopped before each."""
    checkpoint = CHECKPOINT.get()
    return items if checkpoint is None else _with_checkpoints(checkpoint, items)


def checkpoint_hook() -> Callable[[T], T] | None:
    """A hook for a parser to call with each value, or None outside a time-sliced job."""
    checkpoint = CHECKPOINT.get()
    if checkpoint is None:
        return None

    def hook(value: T) -> T:
        checkpoint()
        return value

    return hook


def _with_checkpoints(checkpoint: Callable[[], None], items: Iterable[T]) -> Iterator[T]:
    for item in items:
        checkpoint()
        yield item
