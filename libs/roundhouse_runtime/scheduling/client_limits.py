"""Limits how many expensive calls each client runs at once."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from roundhouse_kernel.errors import TooOften
from roundhouse_runtime.scheduling.fair import FairSemaphore

SLOTS = 8
SLOTS_PER_ADDRESS = 6
SLOTS_PER_CLIENT = 3
"""One slot for each kind of call, so that a client's hard search does not delay their own review."""
MAX_WAITING = 256
MAX_WAIT_SECONDS = 15
RETRY_SECONDS = 5


class ClientLimiter:
    def __init__(self) -> None:
        self._slots = FairSemaphore(SLOTS, SLOTS_PER_ADDRESS, SLOTS_PER_CLIENT, 1)

    @asynccontextmanager
    async def turn(self, client: str, kind: str) -> AsyncIterator[float]:
        """`client` is an address and a token's digest. Yields the seconds waited, or raises TooOften."""
        address, _, token = client.partition(" ")
        if self._slots.waiting((address, token)) >= MAX_WAITING:
            raise _too_many()
        start = time.monotonic()
        async with AsyncExitStack() as stack:
            try:
                async with asyncio.timeout(MAX_WAIT_SECONDS):
                    await stack.enter_async_context(self._slots.slot((address, token, kind)))
            except TimeoutError:
                raise _too_many() from None
            yield time.monotonic() - start


def _too_many() -> TooOften:
    return TooOften(
        "too_many_searches",
        "Too many searches are waiting. Send them one at a time, and try again in {seconds} s.",
        seconds=RETRY_SECONDS,
    )
