"""One connection to Redis, with hiredis straight on the socket.

A command through redis-py's pool and streams costs several times what Redis itself spends on it. Here, those
that come while a batch is out go together in the next, so under load they share the system calls, and their
writes share a sync.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, Self, cast

import hiredis
from redis import exceptions
from redis.connection import DefaultParser

from roundhouse_runtime.redis.address import Address, Node

Hear = Callable[[bytes], None]

_MORE_TO_COME = object()


class Connection(asyncio.Protocol):
    """Each command is sent once at most, and has its own reply or error. Once lost, a line stays so."""

    _transport: asyncio.Transport

    def __init__(self, timeout: float, hear: Hear | None) -> None:
        self.lost = asyncio.Event()
        self._timeout = timeout
        self._hear = hear
        self._loop = asyncio.get_running_loop()
        self._reader = hiredis.Reader(
            exceptions.InvalidResponse, DefaultParser.parse_error, notEnoughData=_MORE_TO_COME
        )
        self._unsent: list[tuple[bytes, asyncio.Future[Any]]] = []
        self._out: deque[asyncio.Future[Any]] = deque()
        self._deadline = 0.0
        self._timer: asyncio.TimerHandle | None = None

    @classmethod
    async def open(cls, address: Address, node: Node, timeout: float, hear: Hear | None = None) -> Self:
        """`hear` is given the messages of any channel to which the line subscribes."""
        line = cls(timeout, hear)
        try:
            async with asyncio.timeout(timeout):
                await line._loop.create_connection(lambda: line, *node, ssl=address.tls_context)
            for command in address.greeting():
                await line.send(command)
        except BaseException as error:
            line.close()
            if isinstance(error, OSError):
                raise exceptions.ConnectionError(f"Cannot connect to {node}: {error!r}") from error
            raise
        return line

    def send(self, command: tuple[Any, ...]) -> asyncio.Future[Any]:
        if self.lost.is_set():
            raise exceptions.ConnectionError("The connection to Redis is closed.")
        packed, reply = hiredis.pack_command(command), self._loop.create_future()
        if not (self._unsent or self._out):
            self._loop.call_soon(self._flush)
        self._unsent.append((packed, reply))
        return reply

    def close(self, reason: str = "The connection to Redis was closed.") -> None:
        """What is not yet sent fails too, or it would wait out a second timeout."""
        self.lost.set()
        if self._timer:
            self._timer.cancel()
        if hasattr(self, "_transport"):
            self._transport.abort()
        for reply in (*self._out, *(reply for _, reply in self._unsent)):
            if not reply.done():
                reply.set_exception(exceptions.ConnectionError(reason))
        self._out.clear()
        self._unsent.clear()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.close(f"The connection to Redis was lost: {exc!r}" if exc else "Redis closed the connection.")

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        try:
            while not self.lost.is_set() and (found := self._reader.gets()) is not _MORE_TO_COME:
                self._take(found)
        except exceptions.InvalidResponse as error:
            self.close(f"That is no Redis: {error}")
        if self._unsent and not self._out:
            # Later, so that those who were just answered can join the batch.
            self._loop.call_soon(self._flush)

    def _take(self, found: Any) -> None:
        if self._hear and isinstance(found, list) and found[0] == b"message":
            self._hear(found[2])
        elif not self._out:
            self.close(f"Redis spoke unasked: {found}")
        elif not (reply := self._out.popleft()).done():
            (reply.set_exception if isinstance(found, Exception) else reply.set_result)(found)

    def _flush(self) -> None:
        if self._out:
            return
        batch, self._unsent = [each for each in self._unsent if not each[1].done()], []
        if batch:
            commands, replies = zip(*batch, strict=True)
            self._out.extend(replies)
            self._deadline = self._loop.time() + self._timeout
            # One timer serves batch after batch.
            self._timer = self._timer or self._loop.call_at(self._deadline, self._look_at_clock)
            if self._transport.is_closing():
                self.close()
            else:
                self._transport.write(b"".join(commands))

    def _look_at_clock(self) -> None:
        self._timer = None
        if self._out and self._loop.time() >= self._deadline:
            self.close("No reply from Redis in time.")
        elif self._out:
            self._timer = self._loop.call_at(self._deadline, self._look_at_clock)
