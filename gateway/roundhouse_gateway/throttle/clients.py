"""Who sent the current request, for rate limits and for fair shares of expensive work."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import NamedTuple

from roundhouse_kernel.errors import service_unavailable
from roundhouse_runtime.scheduling.time_slicing import KeyedLock


class ClientIdentity(NamedTuple):
    address: str
    caller: str
    """A digest of the token, or the address if there is no token."""
    limited: bool
    """False while the operator has lifted the limits."""


CURRENT_CLIENT: ContextVar[ClientIdentity] = ContextVar("client")

_read_locks = KeyedLock()


def client_id() -> str:
    """The `caller` for `rpc.call`. A service's `FairSemaphore` takes its two words as the owner."""
    client = CURRENT_CLIENT.get(None)
    return f"{client.address} {client.caller}" if client else ""


def limited_address() -> str:
    """The address that quotas count against, or an empty string while the limits are lifted."""
    client = CURRENT_CLIENT.get(None)
    return client.address if client and client.limited else ""


@asynccontextmanager
async def one_read_at_a_time(game: str, timeout: float) -> AsyncIterator[None]:
    """Serialises one client's reads of one game, so that a move waits behind one read and not a burst."""
    lock = _read_locks((client_id(), game))
    try:
        async with asyncio.timeout(timeout):
            await lock.acquire()
    except TimeoutError:
        raise service_unavailable() from None
    try:
        yield
    finally:
        lock.release()
