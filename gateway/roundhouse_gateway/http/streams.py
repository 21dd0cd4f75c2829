"""A stream's way to its listener: server-sent events or a WebSocket.

The loop that sends runs once for each listener and entry, so it sets no timer and encodes nothing. While a
listener keeps up, it writes straight to the connection. Otherwise the server writes, and waits for room.
"""

import asyncio
import socket
import struct
from collections.abc import AsyncIterator
from contextlib import suppress

from google.protobuf.message import Message
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from roundhouse_gateway.listeners import LISTENERS
from roundhouse_gateway.shared_reads import SharedItem
from roundhouse_gateway.stream_timing import MISSED_HEARTBEATS, StreamTiming

LARGEST_INCOMING = 1024
"""Bytes in a message from a WebSocket's listener, who has nothing to say."""
KERNEL_BUFFER = 2**16
"""Left to itself, the kernel would keep megabytes for a listener that reads nothing."""
LARGEST_HELD = 2**13
HEARTBEAT = b": ping\n\n"
HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store",
    "Connection": "close",
    "X-Accel-Buffering": "no",
    "X-Content-Type-Options": "nosniff",
}

Responses = AsyncIterator[SharedItem | Message]


class Stream(Response):
    """Speaks whichever of the two the connection does."""

    def __init__(self, responses: Responses, pace: StreamTiming) -> None:
        super().__init__(headers=HEADERS)
        del self.headers["Content-Length"]
        self._responses = responses
        self._pace = pace
        self._written = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        transport: asyncio.Transport = scope["state"]["transport"]
        _set(transport, socket.SO_SNDBUF, struct.pack("i", KERNEL_BUFFER))
        is_socket = scope["type"] == "websocket"
        # Uvicorn's way to say that a WebSocket's listener has gone is an OSError.
        with suppress(OSError):
            if is_socket:
                await send({"type": "websocket.accept"})
            else:
                await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        async with asyncio.TaskGroup() as group:
            sending = group.create_task(self._send(transport, send, is_socket))
            # The server itself sends a WebSocket's heartbeats, as pings.
            minding = group.create_task(self._mind(transport, None if is_socket else send))

            def end() -> None:
                sending.cancel()
                minding.cancel()
                group.create_task(_finish(send))

            # The server itself closes a WebSocket as it drains, with 1012.
            with LISTENERS.listening(*(("websocket", None) if is_socket else ("sse", end))):
                await _until_gone(receive)
            sending.cancel()
            minding.cancel()
        if transport.get_write_buffer_size():  # A close would wait for ever to send it.
            asyncio.get_running_loop().call_later(self._pace.patience, _drop, transport)

    async def _send(self, transport: asyncio.Transport, send: Send, is_socket: bool) -> None:
        held = b""
        with suppress(OSError):
            async for response in self._responses:
                if transport.is_closing():
                    return
                entry = SharedItem.of(response)
                data = entry.frame if is_socket else entry.chunk
                if held or not transport.get_write_buffer_size():
                    held += data
                    if not entry.followed or len(held) > LARGEST_HELD:
                        transport.write(held)
                        held = b""
                elif is_socket:
                    await send({"type": "websocket.send", "text": entry.text})
                else:
                    await send({"type": "http.response.body", "body": entry.event, "more_body": True})
                self._written += len(data)
            if not transport.is_closing():
                await send({"type": "websocket.close" if is_socket else "http.response.body"})

    async def _mind(self, transport: asyncio.Transport, send: Send | None) -> None:
        """Sends heartbeats, until the listener stops taking what is written."""
        taken = missed = 0
        while missed < MISSED_HEARTBEATS:
            await asyncio.sleep(self._pace.heartbeat)
            waiting = transport.get_write_buffer_size()
            before, taken = taken, self._written - waiting
            missed = missed + 1 if waiting and taken <= before else 0
            if send and not waiting and not transport.is_closing():
                await send({"type": "http.response.body", "body": HEARTBEAT, "more_body": True})
        _drop(transport)


async def _finish(send: Send) -> None:
    with suppress(RuntimeError):  # The stream may have ended by itself just now.
        await send({"type": "http.response.body"})


async def _until_gone(receive: Receive) -> None:
    """The server also says so once we have ended the stream."""
    while not (await receive())["type"].endswith(".disconnect"):
        pass


def _drop(transport: asyncio.Transport) -> None:
    """With a reset, so that the kernel lets go of its buffer too."""
    _set(transport, socket.SO_LINGER, struct.pack("ii", 1, 0))
    transport.abort()


def _set(transport: asyncio.Transport, option: int, value: bytes) -> None:
    with suppress(OSError, RuntimeError, ValueError):  # The connection may have closed.
        if connection := transport.get_extra_info("socket"):
            connection.setsockopt(socket.SOL_SOCKET, option, value)
