"""The line to one node that a process's quick commands share."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from redis import exceptions

from roundhouse_runtime.redis.address import Address, Node
from roundhouse_runtime.redis.connection import Connection

QUICK = frozenset(("EVAL", "EVALSHA", "EXISTS", "GET", "HGET", "XADD", "XRANGE", "XREVRANGE"))
"""None of them blocks, or leaves a mark on its connection."""


class SharedConnection:
    """It connects when first used, and anew for the first command after a loss.

    `verify` gets each new connection before any command does, and may refuse it by raising.
    """

    def __init__(
        self,
        address: Address,
        node: Node,
        timeout: float,
        verify: Callable[[Connection], Awaitable[None]] | None = None,
    ) -> None:
        self._verify = verify
        self._place = address, node, timeout
        self._line: Connection | None = None
        self._opening: asyncio.Task[Connection] | None = None

    async def execute(self, command: tuple[Any, ...]) -> Any:
        line = self._line
        if line is None or line.lost.is_set():
            line = await self.connected()
        return await line.send(command)

    async def connected(self) -> Connection:
        line = self._line
        if line is None or line.lost.is_set():
            if self._opening is None or self._opening.done():
                self._opening = asyncio.create_task(self._open())
                # Those who wait for it may all have left by the time that it fails.
                self._opening.add_done_callback(lambda done: done.cancelled() or done.exception())
            await asyncio.wait([opening := self._opening])
            if opening.cancelled():
                raise exceptions.ConnectionError("The client was closed.")
            line = opening.result()
        return line

    def disconnect(self) -> None:
        if self._line:
            self._line.close()

    async def close(self) -> None:
        if self._opening and self._opening.cancel():
            await asyncio.wait([self._opening])
        self.disconnect()

    async def _open(self) -> Connection:
        line = await Connection.open(*self._place)
        try:
            if self._verify:
                await self._verify(line)
        except BaseException:
            line.close()
            raise
        self._line = line
        return line
