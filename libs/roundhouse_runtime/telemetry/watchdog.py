"""Ends a process that has hung, so that `roundhouse up`, Compose or Kubernetes restarts it.

The watchdog counts its own ticks and reads no clock, so a suspended or starved machine raises no alarm.
"""

import asyncio
import faulthandler
import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

import psutil

from roundhouse_runtime.telemetry.process_tree import ProcessTree

T = TypeVar("T")

PIPE_VARIABLE = "WATCHDOG_PIPE"
"""Names a pipe to `roundhouse up`, which gets a byte with every tick. See `pipe_name`."""
TICK_SECONDS = 1.0
LOOP_TICKS = 60
CHILD_TICKS = 30
"""How long an event loop may be blocked, and a child stopped. Probes fail after a quarter of a limit."""

logger = logging.getLogger(__name__)


class Watchdog:
    def __init__(self) -> None:
        self.problem = ""
        """A sentence for the probes if something seems to have hung, else empty."""
        self._limits: dict[str, tuple[int, int]] = {}
        self._ticks = 0
        self._children: ProcessTree | None = None
        self._started_pid = 0

    def start(self, *, with_children: bool = False) -> None:
        """Idempotent."""
        if with_children:
            self._children = ProcessTree(os.getpid())
        if self._started_pid != os.getpid():
            self._started_pid = os.getpid()
            threading.Thread(target=self._run, args=(_pipe(),), name="watchdog", daemon=True).start()

    def arm(self, name: str, ticks: int) -> None:
        """End the process unless `name` is armed again or disarmed within this many ticks."""
        self._limits[name] = self._ticks, ticks

    def disarm(self, name: str) -> None:
        self._limits.pop(name, None)

    async def watching(self, work: Awaitable[T]) -> T:
        """Await `work`, and meanwhile end the process if this event loop stays blocked."""
        loop, name = asyncio.get_running_loop(), f"The event loop of {threading.current_thread().name}"

        timer: asyncio.Handle

        def rearm() -> None:
            nonlocal timer
            self.arm(name, LOOP_TICKS)
            timer = loop.call_later(TICK_SECONDS, rearm)

        self.start()
        timer = loop.call_soon(rearm)
        try:
            return await work
        finally:
            timer.cancel()
            self.disarm(name)

    def _run(self, pipe: int | None) -> None:
        while True:
            if pipe is not None:
                with suppress(OSError):
                    os.write(pipe, b".")
            time.sleep(TICK_SECONDS)
            self._tick()

    def _tick(self) -> None:
        self._ticks += 1
        stopped = self._children.stopped() if self._children else []
        if not stopped:
            self.disarm("A child process")
        elif "A child process" not in self._limits:
            self.arm("A child process", CHILD_TICKS)
        problem = ""
        for name, (armed_at, limit) in self._limits.copy().items():
            if (waited := self._ticks - armed_at) > limit / 4:
                problem = f"{name} has been stuck for {waited * TICK_SECONDS:.0f} s."
            if waited > limit:
                _exit(problem, stopped)
        self.problem = problem


def pipe_name(descriptor: int) -> str:
    """Includes the inode, because in a process that copied the environment the number may be any file."""
    stat = os.fstat(descriptor)
    return f"{descriptor} {stat.st_dev} {stat.st_ino}"


def _pipe() -> int | None:
    """Only the part's first process writes, or a live child would hide a hung parent."""
    name = os.environ.pop(PIPE_VARIABLE, "")
    with suppress(ValueError, OSError):
        descriptor = int(name.partition(" ")[0])
        if pipe_name(descriptor) == name and not multiprocessing.parent_process():
            return descriptor
    return None


def _exit(problem: str, stopped: list[psutil.Process]) -> None:
    try:
        logger.error("%s Exiting, to be restarted.", problem)
        faulthandler.dump_traceback()
        for child in stopped:
            child.kill()
    finally:
        os._exit(1)


watchdog = Watchdog()
