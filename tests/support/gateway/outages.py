"""Stops one process of a platform for a while."""

import os
import signal
from contextlib import contextmanager

from tests.support.waiting import eventually


@contextmanager
def frozen(platform, part):
    pid = platform.pids[part]
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)
        eventually(platform.is_ready)
