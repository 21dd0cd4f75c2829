"""Another process, for work that can wait. It lives and dies with the worker."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Event, Lock, Thread

from roundhouse_runtime.scheduling.background import NICENESS
from roundhouse_runtime.telemetry import metrics


@contextmanager
def in_background(work: Callable[[], object], drain_seconds: float) -> Iterator[None]:
    """A fork, so that it starts warm and shares the compiled search. Enter before starting any work."""
    heard, told = multiprocessing.Pipe(duplex=False)
    twin = multiprocessing.get_context("fork").Process(target=_yielding, args=(work, told))
    twin.start()
    told.close()
    Thread(target=_count, args=(heard,), name="twin-meters", daemon=True).start()
    parting = _end_with(twin)
    try:
        yield
    finally:
        parting.set()
        twin.terminate()
        twin.join(drain_seconds)
        twin.kill()


def _yielding(work: Callable[[], object], told: Connection) -> None:
    os.nice(NICENESS)
    sending = Lock()

    def count(*reading: object) -> None:
        with sending:
            told.send(reading)

    metrics.count = count
    if parent := multiprocessing.parent_process():
        _end_with(parent)
    work()


def _count(heard: Connection) -> None:
    """Only this process serves metrics, so it counts the twin's work with its own."""
    with heard, suppress(EOFError):
        while True:
            metrics.count_here(*heard.recv())


def _end_with(other: BaseProcess) -> Event:
    """Exit when the other process does, unless the event has been set."""
    parting = Event()

    def watch() -> None:
        wait([other.sentinel])
        if parting.is_set():
            return
        if other is not multiprocessing.parent_process():
            other.join()
            if other.exitcode == 0:  # It was told to stop, so this one may finish its task too.
                os.kill(os.getpid(), signal.SIGTERM)
                return
        os._exit(1)

    Thread(target=watch, name="twin", daemon=True).start()
    return parting
