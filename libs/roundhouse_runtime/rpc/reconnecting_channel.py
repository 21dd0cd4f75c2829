"""A channel that recovers as soon as its service's name resolves again.

After failed look-ups, gRPC's resolver backs off for up to two minutes. No option shortens that, and
Python cannot reset it. A new channel has a new resolver, so a channel that is down is replaced.
"""

import asyncio
import re
import time
from collections.abc import Callable, Coroutine
from typing import Any

import grpc

from roundhouse_runtime.tasks import stop

RETRY_SECONDS = 1.0
CONNECT_SECONDS = 5.0
"""How long a new channel has to resolve its name and connect."""
CLOSE_GRACE_SECONDS = 130.0
"""How long calls in flight on a replaced channel have to finish."""

_UP = grpc.ChannelConnectivity.READY, grpc.ChannelConnectivity.IDLE
_NEEDS_NO_DNS = re.compile(r"(ipv4|ipv6|unix):.*|(dns:///)?([\d.]+|\[.*\]):\d+")


class ReconnectingChannel:
    def __init__(self, target: str, open: Callable[[], grpc.aio.Channel]) -> None:
        self._open = open
        self.current = open()
        self._unwatched = not _NEEDS_NO_DNS.fullmatch(target)
        self._tasks: set[asyncio.Task[None]] = set()

    def method(self, shape: str, *args: Any, **options: Any) -> Callable[..., Any]:
        """Like a channel's `unary_unary` and its siblings, but each call uses the current channel."""
        channel, bound = self.current, getattr(self.current, shape)(*args, **options)

        def call(*request: object, **call_options: object) -> Any:
            nonlocal channel, bound
            if self._unwatched:  # An event loop is certain to be running only now.
                self._unwatched = False
                self._start(self._watch())
            if channel is not self.current:
                channel, bound = self.current, getattr(self.current, shape)(*args, **options)
            return bound(*request, **call_options)

        return call

    async def close(self) -> None:
        self._unwatched = False
        await stop(*self._tasks)
        await self.current.close()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            if self.current.get_state() not in _UP:
                await self._try_new_channel()

    async def _try_new_channel(self) -> None:
        """Calls go on failing at once on the old channel until the new one is connected."""
        spare = self._open()
        try:
            if await _connects(spare) and self.current.get_state() not in _UP:
                self.current, spare = spare, self.current
        finally:
            self._start(spare.close(CLOSE_GRACE_SECONDS))


async def _connects(channel: grpc.aio.Channel) -> bool:
    deadline = time.monotonic() + CONNECT_SECONDS
    while (state := channel.get_state(try_to_connect=True)) is not grpc.ChannelConnectivity.READY:
        if state is grpc.ChannelConnectivity.TRANSIENT_FAILURE or time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.05)
    return True
