"""Whose share of expensive work the present request uses."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

from roundhouse_kernel.errors import service_unavailable
from roundhouse_runtime.scheduling.time_slicing import KeyedLock

CLIENT: ContextVar[str] = ContextVar("client", default="")
"""The address and, after a space, a digest of the token, or the address again.

Give it to `rpc.call` as the caller. A service's `FairSemaphore` takes its two parts as the owner.
"""

_reading = KeyedLock()


@asynccontextmanager
async def one_read_at_a_time(game: str, patience: float) -> AsyncIterator[None]:
    """Of one game by one client, so that another player's move waits behind one read and not a burst."""
    lock = _reading((CLIENT.get(), game))
    try:
        async with asyncio.timeout(patience):
            await lock.acquire()
    except TimeoutError:
        raise service_unavailable() from None
    try:
        yield
    finally:
        lock.release()


def client_id() -> str:
    return CLIENT.get()
