"""A stream's way to its listener: server-sent events or a WebSocket."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from sse_starlette import EventSourceResponse
from starlette import status
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

HEARTBEAT_SECONDS = 15
STALLED_SECONDS = 30
"""A listener that reads nothing for this long is dropped, and can resume."""
LARGEST_INCOMING = 1024
"""Bytes in a message from a WebSocket's listener, who has nothing to say."""

Messages = AsyncIterator[tuple[int, bytes]]
"""The version and the JSON of each."""


class Stream(Response):
    """Speaks whichever of the two the connection does."""

    def __init__(self, messages: Messages) -> None:
        super().__init__()
        self._messages = messages

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await _relay(self._messages, WebSocket(scope, receive, send))
        else:
            events = (b"id: %d\ndata: %b\n\n" % message async for message in self._messages)
            source = EventSourceResponse(
                events, sep="\n", ping=HEARTBEAT_SECONDS, send_timeout=STALLED_SECONDS
            )
            await source(scope, receive, send)


async def _relay(messages: Messages, socket: WebSocket) -> None:
    """The server itself sends the heartbeats, as pings."""
    await socket.accept()
    async with asyncio.TaskGroup() as group:
        sides = group.create_task(_send(messages, socket)), group.create_task(_until_gone(socket))
        await asyncio.wait(sides, return_when=asyncio.FIRST_COMPLETED)
        for side in sides:
            side.cancel()


async def _send(messages: Messages, socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect, TimeoutError):
        async for _, data in messages:
            async with asyncio.timeout(STALLED_SECONDS):
                await socket.send_text(data.decode())
        async with asyncio.timeout(STALLED_SECONDS):
            await socket.close(status.WS_1000_NORMAL_CLOSURE)


async def _until_gone(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
