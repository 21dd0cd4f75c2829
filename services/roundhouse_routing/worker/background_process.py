"""A low-priority child process for work that can wait. Child and parent exit together."""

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
    """The child is a fork, so it starts warm and shares the compiled search. Enter before starting work."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=_run_child, args=(work, writer))
    child.start()
    writer.close()
    Thread(target=_collect_metrics, args=(reader,), name="child-metrics", daemon=True).start()
    stopping = _exit_with(child)
    try:
        yield
    finally:
        stopping.set()
        child.terminate()
        child.join(drain_seconds)
        child.kill()


def _run_child(work: Callable[[], object], writer: Connection) -> None:
    os.nice(NICENESS)
    sending = Lock()

    def count(*reading: object) -> None:
        with sending:
            writer.send(reading)

    metrics.count = count
    if parent := multiprocessing.parent_process():
        _exit_with(parent)
    work()


def _collect_metrics(reader: Connection) -> None:
    """Only this process serves metrics, so it counts the child's work with its own."""
    with reader, suppress(EOFError):
        while True:
            metrics.count_locally(*reader.recv())


def _exit_with(other: BaseProcess) -> Event:
    """Exit when the other process does, unless the event has been set."""
    stopping = Event()

    def watch() -> None:
        wait([other.sentinel])
        if stopping.is_set():
            return
        if other is not multiprocessing.parent_process():
            other.join()
            if other.exitcode == 0:  # The child was told to stop, so the parent may finish its task too.
                os.kill(os.getpid(), signal.SIGTERM)
                return
        os._exit(1)

    Thread(target=watch, name="exit-watcher", daemon=True).start()
    return stopping
