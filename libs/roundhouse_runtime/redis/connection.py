"""A redis-py connection that many tasks use at once.

Commands that arrive while a batch is in flight go out together in the next, so under load they share system
calls and an fsync. Real turns are about 1.3 times as fast as with redis-py's pool (benchmarks/plumbing.py).
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, Self, cast

from hiredis import pack_command
from redis import exceptions
from redis.asyncio import Connection, SSLConnection

from roundhouse_runtime.redis.address import Node, RedisAddress

OnMessage = Callable[[bytes], None]


class PipelinedConnection:
    """Sends each command once at most. After a failure it stays closed, where redis-py would reconnect."""

    def __init__(self, connection: Connection, timeout: float, on_message: OnMessage | None) -> None:
        self.lost = asyncio.Event()
        self._connection = connection
        self._transport = cast(asyncio.StreamWriter, connection._writer).transport
        self._timeout = timeout
        self._on_message = on_message
        self._unsent: list[tuple[bytes, asyncio.Future[Any]]] = []
        self._in_flight: deque[asyncio.Future[Any]] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._loop = asyncio.get_running_loop()
        self.task = asyncio.create_task(self._run())
        """Ends when the socket has been closed."""

    @classmethod
    async def open(
        cls, address: RedisAddress, node: Node, timeout: float, on_message: OnMessage | None = None
    ) -> Self:
        """`on_message` gets the messages of any channel to which the connection subscribes."""
        kind: Any = SSLConnection if address.tls else Connection
        # The reader waits without a limit, so each batch has a timeout in place of the socket.
        connection = kind(**node._asdict(), **address.options(timeout) | {"socket_timeout": None})
        if address.tls:
            connection.ssl_context = address.tls_context
        try:
            async with asyncio.timeout(timeout):
                await connection.connect()
        except TimeoutError:
            raise exceptions.ConnectionError(f"Cannot connect to {node} in time.") from None
        return cls(connection, timeout, on_message)

    def send(self, command: tuple[Any, ...]) -> asyncio.Future[Any]:
        if self.lost.is_set():
            raise exceptions.ConnectionError("The connection to Redis is closed.")
        packed, reply = pack_command(command), self._loop.create_future()
        if not (self._unsent or self._in_flight):
            self._loop.call_soon(self._write)
        self._unsent.append((packed, reply))
        return reply

    def close(self, reason: str = "The connection to Redis was closed.") -> None:
        """Unsent commands fail too, or they would wait out a second timeout."""
        self.lost.set()
        for reply in (*self._in_flight, *(reply for _, reply in self._unsent)):
            if not reply.done():
                reply.set_exception(exceptions.ConnectionError(reason))

    async def _run(self) -> None:
        reading = asyncio.create_task(self._read())
        try:
            await self.lost.wait()
        finally:
            self.close()
            reading.cancel()
            # redis-py's own close would go on sending buffered commands that have been reported as failed.
            self._transport.abort()
            await self._connection.disconnect(nowait=True)

    def _write(self) -> None:
        if self._transport.is_closing():
            self.close()
        batch, self._unsent = [each for each in self._unsent if not each[1].done()], []
        if batch:
            commands, replies = zip(*batch, strict=True)
            self._in_flight.extend(replies)
            self._timer = self._loop.call_later(self._timeout, self.close, "No reply from Redis in time.")
            self._transport.write(b"".join(commands))

    async def _read(self) -> None:
        try:
            while True:
                try:
                    self._deliver(await self._connection.read_response(disconnect_on_error=False))
                except exceptions.ResponseError as error:
                    self._deliver(error)
        except Exception as error:
            self.close(f"The connection to Redis was lost: {error}")

    def _deliver(self, found: Any) -> None:
        if self._on_message and isinstance(found, list) and found[0] == b"message":
            self._on_message(found[2])
            return
        if not (self._in_flight and self._timer):
            raise exceptions.InvalidResponse(f"a reply to no command: {found}")
        if not (reply := self._in_flight.popleft()).done():
            (reply.set_exception if isinstance(found, Exception) else reply.set_result)(found)
        if not self._in_flight:
            self._timer.cancel()
            if self._unsent:
                self._loop.call_soon(self._write)
