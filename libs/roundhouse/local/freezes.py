"""Tells a frozen part from a slow one, by the state of its processes and by its watchdog's ticks."""

import os
import time
from collections.abc import Collection, Iterator
from contextlib import suppress

import psutil

from roundhouse.local.child import Child
from roundhouse_runtime.telemetry.process_tree import ProcessTree

CHECK_SECONDS = 1.0
STOPPED_CHECKS = 20
SILENT_CHECKS = 120
"""Longer than a part's own watchdog waits. This catches a hang that has stopped the watchdog too."""


class FreezeDetector:
    """Counts checks instead of seconds, so that time in which the machine was suspended does not count."""

    def __init__(self) -> None:
        self._tree = ProcessTree(os.getpid())
        self._next_check = 0.0
        self._stopped: dict[psutil.Process, int] = {}
        self._silent: dict[Child, int] = {}

    def check(self, children: Collection[Child]) -> Iterator[tuple[Child, str]]:
        """Yields each frozen child with a description. A part that is still starting is never silent."""
        if time.monotonic() < self._next_check:
            return
        self._next_check = time.monotonic() + CHECK_SECONDS
        self._stopped = {process: self._stopped.get(process, 0) + 1 for process in self._tree.stopped()}
        self._silent = {child: self._silent.get(child, 0) + 1 for child in children if child.is_silent()}
        stopped = {_group(process) for process, checks in self._stopped.items() if checks > STOPPED_CHECKS}
        for child in children:
            if child.pid in stopped:
                yield child, f"has been frozen for {STOPPED_CHECKS * CHECK_SECONDS:.0f} s"
            elif self._silent.get(child, 0) > SILENT_CHECKS:
                yield child, f"has been hung for {SILENT_CHECKS * CHECK_SECONDS:.0f} s"


def _group(process: psutil.Process) -> int:
    """A part's process group has the id of its first process."""
    with suppress(OSError):
        return os.getpgid(process.pid)
    return 0
