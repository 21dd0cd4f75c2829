"""Runs and cancels asyncio tasks that use Redis."""

import asyncio
from collections.abc import Coroutine
from typing import Any


async def stop(*tasks: asyncio.Task[None]) -> None:
    """Cancels repeatedly, because redis-py uses `wait_for`, which on Python 3.11 can lose a cancellation."""
    cancelled: asyncio.CancelledError | None = None
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        try:
            await asyncio.wait(running, timeout=0.05)
        except asyncio.CancelledError as error:
            cancelled = error  # The caller is cancelled too, but must not leave a task running.
    if cancelled:
        raise cancelled


async def run_together(*coroutines: Coroutine[Any, Any, None]) -> None:
    """Runs until all finish or one fails. A TaskGroup cancels only once, so it could wait for ever."""
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        for task in asyncio.as_completed(tasks):
            await task
    finally:
        await stop(*tasks)
