"""Ending tasks that talk to Redis."""

import asyncio


async def stop(*tasks: asyncio.Task[None]) -> None:
    """Cancel until it takes: redis-py uses `wait_for`, which on Python 3.11 can lose a cancellation."""
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.05)
