"""Waiting for other processes."""

import asyncio
import inspect
import time

import psutil


def eventually(condition, seconds=60):
    """Poll the condition, and return its first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.02)
    return value


async def until(condition, seconds=60):
    """Like `eventually`, on the event loop. The condition may be a coroutine function."""
    deadline = time.monotonic() + seconds
    while not (value := await result if inspect.isawaitable(result := condition()) else result):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        await asyncio.sleep(0.01)
    return value


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
