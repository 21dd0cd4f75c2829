"""The connection to one node that all of a process's short commands share."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from redis import exceptions

from roundhouse_runtime.redis.address import Node, RedisAddress
from roundhouse_runtime.redis.connection import PipelinedConnection

SHAREABLE_COMMANDS = frozenset(("EVAL", "EVALSHA", "EXISTS", "GET", "HGET", "XADD", "XRANGE", "XREVRANGE"))
"""None of these blocks or changes the state of its connection."""


class SharedConnection:
    """Connects on first use, and again for the first command after a failure.

    `verify` gets each new connection before any command does, and may refuse it by raising.
    """

    def __init__(
        self,
        address: RedisAddress,
        node: Node,
        timeout: float,
        verify: Callable[[PipelinedConnection], Awaitable[None]] | None = None,
    ) -> None:
        self._verify = verify
        self._arguments = address, node, timeout
        self._connection: PipelinedConnection | None = None
        self._opening: asyncio.Task[PipelinedConnection] | None = None

    async def execute(self, command: tuple[Any, ...]) -> Any:
        return await (await self.connected()).send(command)

    async def connected(self) -> PipelinedConnection:
        connection = self._connection
        if connection is None or connection.lost.is_set():
            if self._opening is None or self._opening.done():
                self._opening = asyncio.create_task(self._open())
                # Retrieves the exception, in case every waiter has been cancelled by then.
                self._opening.add_done_callback(lambda done: done.cancelled() or done.exception())
            await asyncio.wait([opening := self._opening])
            if opening.cancelled():
                raise exceptions.ConnectionError("The client was closed.")
            connection = opening.result()
        return connection

    def disconnect(self) -> None:
        if self._connection:
            self._connection.close()

    async def close(self) -> None:
        if self._opening and self._opening.cancel():
            await asyncio.wait([self._opening])
        if self._connection:
            self._connection.close()
            await asyncio.wait([self._connection.task])

    async def _open(self) -> PipelinedConnection:
        connection = await PipelinedConnection.open(*self._arguments)
        try:
            if self._verify:
                await self._verify(connection)
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        return connection
