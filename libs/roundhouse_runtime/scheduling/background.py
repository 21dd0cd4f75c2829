"""Runs pure functions in child processes at low priority.

A thread would share the GIL with the event loop, and could not be stopped. Run as a program, this module is
the child: it reads calls from standard input until that closes.
"""

import asyncio
import io
import os
import pickle
import struct
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar, cast

from roundhouse_kernel.messages import Refusal

P = ParamSpec("P")
T = TypeVar("T")

NICENESS = 10
"""Gives a child a tenth of a busy core. With less, a loaded machine would never finish the work."""
IDLE_SECONDS = 60
"""A child that is idle for this long exits, to free its memory."""

_LENGTH = struct.Struct("!Q")


class BackgroundProcesses:
    """Starts a child whenever none is free, so the caller must bound how many calls it makes at once."""

    def __init__(self) -> None:
        self._idle: dict[Process, asyncio.TimerHandle] = {}

    async def run(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """The call and its result or exception are pickled. Cancelling kills the child."""
        call = _framed((function, args, kwargs))
        child = self._free_child() or await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", __name__, stdin=PIPE, stdout=PIPE
        )
        assert child.stdin and child.stdout
        try:
            child.stdin.write(call)
            [length] = _LENGTH.unpack(await child.stdout.readexactly(_LENGTH.size))
            result, error = pickle.loads(await child.stdout.readexactly(length))
        except BaseException:
            await _kill(child)
            raise
        self._idle[child] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._retire, child)
        if error:
            raise error
        return cast(T, result)

    async def close(self) -> None:
        while child := self._free_child():
            await _kill(child)

    def _free_child(self) -> Process | None:
        while self._idle:
            child, timer = self._idle.popitem()
            timer.cancel()
            if child.returncode is None:
                return child
        return None

    def _retire(self, child: Process) -> None:
        del self._idle[child]
        assert child.stdin
        child.stdin.close()


async def _kill(child: Process) -> None:
    with suppress(ProcessLookupError):
        child.kill()
    await child.communicate()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """By default, pickle would call a Refusal's constructor with only its message."""
        if isinstance(value, Refusal):
            return Exception.__new__, (type(value),), {**vars(value), "args": value.args}
        return NotImplemented


def _framed(value: object) -> bytes:
    _Pickler(data := io.BytesIO()).dump(value)
    return _LENGTH.pack(data.tell()) + data.getvalue()


def _serve() -> None:
    os.nice(NICENESS)
    calls, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    while header := calls.read(_LENGTH.size):
        function, args, kwargs = pickle.loads(calls.read(*_LENGTH.unpack(header)))
        try:
            reply = _framed((function(*args, **kwargs), None))
        except Exception as error:
            reply = _framed((None, error))
        replies.write(reply)
        replies.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError, KeyboardInterrupt):
        _serve()
