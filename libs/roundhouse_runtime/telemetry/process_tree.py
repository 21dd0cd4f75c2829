"""Finds stopped processes, such as a worker's child that got SIGSTOP under a live parent."""

import time
from contextlib import suppress

import psutil

RESCAN_SECONDS = 5.0
"""Listing descendants reads every process of the machine, so the list is kept this long."""


class ProcessTree:
    """A process and its descendants."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._members: list[psutil.Process] = []
        self._rescan_at = 0.0

    def stopped(self) -> list[psutil.Process]:
        """The members that a signal has stopped. On Linux, this excludes a process held by a debugger."""
        if time.monotonic() >= self._rescan_at:
            self._rescan_at = time.monotonic() + RESCAN_SECONDS
            with suppress(psutil.Error):
                root = psutil.Process(self._pid)
                self._members = [root, *root.children(recursive=True)]
        return [member for member in self._members if _is_stopped(member)]


def _is_stopped(process: psutil.Process) -> bool:
    try:
        return process.status() == psutil.STATUS_STOPPED and process.is_running()
    except psutil.Error:
        return False
