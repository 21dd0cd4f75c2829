"""Running and ending tasks that talk to Redis."""

import asyncio
from collections.abc import Coroutine
from typing import Any


async def stop(*tasks: asyncio.Task[None]) -> None:
    """Cancel until it takes: redis-py uses `wait_for`, which on Python 3.11 can lose a cancellation."""
    cancelled: asyncio.CancelledError | None = None
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        try:
            await asyncio.wait(running, timeout=0.05)
        except asyncio.CancelledError as error:
            cancelled = error  # The caller is being stopped too, and must leave no task behind.
    if cancelled:
        raise cancelled


async def run_together(*chores: Coroutine[Any, Any, None]) -> None:
    """Until all have ended, or one fails. A TaskGroup cancels only once, so it could wait for ever."""
    tasks = [asyncio.create_task(chore) for chore in chores]
    try:
        for task in asyncio.as_completed(tasks):
            await task
    finally:
        await stop(*tasks)
