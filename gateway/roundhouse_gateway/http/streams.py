"""Sends a stream as server-sent events or over a WebSocket.

The sending loop runs once for each listener and item, so it sets no timer and encodes nothing. While a
listener keeps up, the loop writes directly to the transport. Otherwise it writes through Uvicorn, which
applies backpressure.
"""

import asyncio
import socket
import struct
from collections.abc import AsyncIterator
from contextlib import suppress

from google.protobuf.message import Message
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from roundhouse_gateway.live.items import SharedItem
from roundhouse_gateway.live.listeners import LISTENERS
from roundhouse_gateway.live.timing import MISSED_HEARTBEATS, StreamTiming

MAX_WEBSOCKET_MESSAGE_BYTES = 1024
"""Messages from listeners are ignored, so they may be small."""
KERNEL_BUFFER = 2**16
"""By default the kernel would buffer megabytes for a stalled listener."""
MAX_BUFFERED_BYTES = 2**13
HEARTBEAT = b": ping\n\n"
HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store",
    "Connection": "close",
    "X-Accel-Buffering": "no",
    "X-Content-Type-Options": "nosniff",
}

Responses = AsyncIterator[SharedItem | Message]


class StreamResponse(Response):
    """A response that uses a WebSocket or server-sent events, according to the connection."""

    def __init__(self, responses: Responses, timing: StreamTiming) -> None:
        super().__init__(headers=HEADERS)
        del self.headers["Content-Length"]
        self._responses = responses
        self._timing = timing
        self._written = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        transport: asyncio.Transport = scope["state"]["transport"]
        _set_socket_option(transport, socket.SO_SNDBUF, struct.pack("i", KERNEL_BUFFER))
        is_websocket = scope["type"] == "websocket"
        # Uvicorn raises OSError when a WebSocket's listener has gone.
        with suppress(OSError):
            if is_websocket:
                await send({"type": "websocket.accept"})
            else:
                await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        async with asyncio.TaskGroup() as group:
            sending = group.create_task(self._send(transport, send, is_websocket))
            # The server itself sends a WebSocket's heartbeats, as pings.
            keeping_alive = group.create_task(self._keep_alive(transport, None if is_websocket else send))

            def end() -> None:
                sending.cancel()
                keeping_alive.cancel()
                group.create_task(_finish(send))

            # The server itself closes a WebSocket as it drains, with 1012.
            with LISTENERS.track(*(("websocket", None) if is_websocket else ("sse", end))):
                await _wait_for_disconnect(receive)
            sending.cancel()
            keeping_alive.cancel()
        if transport.get_write_buffer_size():  # A close would wait for ever to send it.
            asyncio.get_running_loop().call_later(self._timing.stall_timeout, _drop, transport)

    async def _send(self, transport: asyncio.Transport, send: Send, is_websocket: bool) -> None:
        buffered = b""
        with suppress(OSError):
            async for response in self._responses:
                if transport.is_closing():
                    return
                item = SharedItem.of(response)
                data = item.frame if is_websocket else item.chunk
                if buffered or not transport.get_write_buffer_size():
                    buffered += data
                    if not item.has_next or len(buffered) > MAX_BUFFERED_BYTES:
                        transport.write(buffered)
                        buffered = b""
                elif is_websocket:
                    await send({"type": "websocket.send", "text": item.text})
                else:
                    await send({"type": "http.response.body", "body": item.event, "more_body": True})
                self._written += len(data)
            if not transport.is_closing():
                await send({"type": "websocket.close" if is_websocket else "http.response.body"})

    async def _keep_alive(self, transport: asyncio.Transport, send: Send | None) -> None:
        """Sends heartbeats, and drops the connection when the listener stops reading."""
        taken = missed = 0
        while missed < MISSED_HEARTBEATS:
            await asyncio.sleep(self._timing.heartbeat)
            waiting = transport.get_write_buffer_size()
            before, taken = taken, self._written - waiting
            missed = missed + 1 if waiting and taken <= before else 0
            if send and not waiting and not transport.is_closing():
                await send({"type": "http.response.body", "body": HEARTBEAT, "more_body": True})
        _drop(transport)


async def _finish(send: Send) -> None:
    with suppress(RuntimeError):  # The stream may have ended by itself just now.
        await send({"type": "http.response.body"})


async def _wait_for_disconnect(receive: Receive) -> None:
    """Uvicorn also reports a disconnect after the gateway has ended the stream."""
    while not (await receive())["type"].endswith(".disconnect"):
        pass


def _drop(transport: asyncio.Transport) -> None:
    """Resets the connection, so that the kernel frees its buffer too."""
    _set_socket_option(transport, socket.SO_LINGER, struct.pack("ii", 1, 0))
    transport.abort()


def _set_socket_option(transport: asyncio.Transport, option: int, value: bytes) -> None:
    with suppress(OSError, RuntimeError, ValueError):  # The connection may have closed.
        if connection := transport.get_extra_info("socket"):
            connection.setsockopt(socket.SOL_SOCKET, option, value)
