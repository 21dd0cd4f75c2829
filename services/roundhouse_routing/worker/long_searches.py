"""Searches that stop when nobody waits for them. Compiled code cannot be interrupted, but a process can."""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import NamedTuple, NoReturn

FIRST_TRY_SECONDS = 0.05
"""Nearly every search is proven by then, and is spared the fork."""
POLL_SECONDS = 0.1


class SearchResult(NamedTuple):
    answer: bytes
    proven: bool


def search_while_wanted(
    search: Callable[[float], SearchResult], seconds: float, is_wanted: Callable[[], bool]
) -> SearchResult | None:
    """`search` takes a time limit in seconds. Returns None if the answer is no longer wanted."""
    first = search(FIRST_TRY_SECONDS)
    if first.proven:
        return first
    reader, writer = Pipe(duplex=False)
    if not (child := os.fork()):
        _search_and_exit(search, seconds, writer)
    try:
        writer.close()
        while is_wanted():
            if reader.poll(POLL_SECONDS):
                with suppress(EOFError):
                    found: SearchResult = reader.recv()
                    return found
                return first  # The child was killed.
        return None
    finally:
        reader.close()
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _search_and_exit(search: Callable[[float], SearchResult], seconds: float, writer: Connection) -> NoReturn:
    """The child only computes, so it needs no lock that another of the parent's threads may have held."""
    try:
        # Inherited sockets and pipes would hide a worker's death from the broker and from its parent.
        os.closerange(3, writer.fileno())
        os.closerange(writer.fileno() + 1, min(os.sysconf("SC_OPEN_MAX"), 2**16))
        writer.send(search(seconds))
    finally:
        os._exit(0)
