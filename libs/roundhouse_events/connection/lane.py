"""One connection that a process's quick commands share.

A pooled command costs several times what Redis itself spends on it. Here, those that come while a batch is
out go together in the next, so under load they share the system calls, and their writes share a sync.
"""

import asyncio
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import hiredis
from redis import exceptions
from redis.asyncio import Redis

QUICK = frozenset(("EVAL", "EVALSHA", "EXISTS", "GET", "HGET", "XADD", "XRANGE", "XREVRANGE"))
"""None of them blocks, or leaves a mark on its connection."""


class _Waiting(NamedTuple):
    packed: bytes
    reply: asyncio.Future[Any]


class Lane:
    """Each command is sent once at most. It is no transaction: each has its own reply or error."""

    def __init__(self, master: Redis, timeout: float) -> None:
        pool = master.connection_pool
        self._callbacks: Any = master.response_callbacks
        options: dict[str, Any] = pool.connection_kwargs | {"socket_timeout": None}
        self._connection: Any = pool.connection_class(**options)
        self._timeout = timeout
        self._waiting: list[_Waiting] = []
        self._sender: asyncio.Task[None] | None = None

    async def execute(self, args: Sequence[Any], options: dict[str, Any]) -> Any:
        waiting = _Waiting(hiredis.pack_command(tuple(args)), asyncio.get_running_loop().create_future())
        self._waiting.append(waiting)
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_all())
        reply = await waiting.reply
        if callback := self._callbacks.get(args[0]):
            options.pop("keys", None)
            return callback(reply, **options)
        return reply

    async def close(self) -> None:
        if self._sender and self._sender.cancel():
            await asyncio.wait([self._sender])
        self._fail([], exceptions.ConnectionError("The client was closed."))
        await self._connection.disconnect()

    async def _send_all(self) -> None:
        batch: list[_Waiting] = []
        try:
            while self._waiting:
                async with asyncio.timeout(self._timeout):
                    await self._connect()
                    batch, self._waiting = [each for each in self._waiting if not each.reply.done()], []
                    await self._send(batch)
        except BaseException as error:
            # Replies that are still to come must not be taken for those of later commands.
            with suppress(exceptions.RedisError, OSError):
                await self._connection.disconnect(nowait=True)
            known = isinstance(error, exceptions.RedisError)
            self._fail(
                batch, error if known else exceptions.ConnectionError(f"No reply from Redis: {error!r}")
            )
            if not isinstance(error, Exception):
                raise

    async def _connect(self) -> None:
        """Anew if Redis has closed it since the last batch, as one that restarts does."""
        if self._connection.is_connected:
            with suppress(exceptions.ConnectionError, OSError):
                if not await self._connection.can_read():
                    return
            await self._connection.disconnect(nowait=True)
        await self._connection.connect()

    async def _send(self, batch: Sequence[_Waiting]) -> None:
        await self._connection.send_packed_command(
            b"".join(each.packed for each in batch), check_health=False
        )
        for _, reply in batch:
            try:
                found = await self._connection.read_response(timeout=math.inf)
            except exceptions.ResponseError as error:
                if not reply.done():
                    reply.set_exception(error)
            else:
                if not reply.done():
                    reply.set_result(found)

    def _fail(self, sent: Sequence[_Waiting], error: BaseException) -> None:
        """Those not yet sent fail too, or they would wait out a second timeout."""
        unsent, self._waiting = self._waiting, []
        for _, reply in (*sent, *unsent):
            if not reply.done():
                reply.set_exception(error)
