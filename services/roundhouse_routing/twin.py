"""A second process for the work that can wait. The two live and die together."""

import multiprocessing
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from threading import Event, Thread

NICENESS = 10


@contextmanager
def in_background(work: Callable[[], object]) -> Iterator[None]:
    """A fork, so that it starts warm and shares the compiled search. Enter before starting any thread."""
    twin = multiprocessing.get_context("fork").Process(target=_yielding, args=(work,))
    twin.start()
    parting = _end_with(twin)
    try:
        yield
    finally:
        parting.set()
        twin.kill()


def _yielding(work: Callable[[], object]) -> None:
    os.nice(NICENESS)
    if parent := multiprocessing.parent_process():
        _end_with(parent)
    work()


def _end_with(other: BaseProcess) -> Event:
    """Exit when the other process does, unless the event has been set."""
    parting = Event()

    def watch() -> None:
        wait([other.sentinel])
        if not parting.is_set():
            os._exit(1)

    Thread(target=watch, name="twin", daemon=True).start()
    return parting
