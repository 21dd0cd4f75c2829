"""Searches that stop when nobody waits for them. Compiled code cannot be interrupted, but a process can."""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import NamedTuple, NoReturn

FIRST_TRY = 0.05
"""In seconds. Nearly every search is proven by then, and is spared the fork."""
CHECK_SECONDS = 0.1


class Found(NamedTuple):
    answer: bytes
    proven: bool


def search_while_wanted(
    search: Callable[[float], Found], seconds: float, is_wanted: Callable[[], bool]
) -> Found | None:
    """`search` is given its seconds. None if the answer is no longer wanted."""
    first = search(FIRST_TRY)
    if first.proven:
        return first
    heard, told = Pipe(duplex=False)
    if not (child := os.fork()):
        _search_and_exit(search, seconds, told)
    try:
        told.close()
        while is_wanted():
            if heard.poll(CHECK_SECONDS):
                with suppress(EOFError):
                    found: Found = heard.recv()
                    return found
                return first  # The child was killed.
        return None
    finally:
        heard.close()
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _search_and_exit(search: Callable[[float], Found], seconds: float, told: Connection) -> NoReturn:
    """It only computes, so it needs no lock that another of the parent's threads may have held."""
    try:
        # The broker must see a dead worker's connections close, and a worker its dead twin's pipe.
        os.closerange(3, told.fileno())
        os.closerange(told.fileno() + 1, min(os.sysconf("SC_OPEN_MAX"), 2**16))
        told.send(search(seconds))
    finally:
        os._exit(0)
