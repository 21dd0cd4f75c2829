"""Following a game's event stream across broken connections, with no gap or repeat."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from contextlib import aclosing, closing, suppress

import httpx
from httpx_sse import EventSource

from roundhouse import wire
from roundhouse_events import codec
from roundhouse_proto.api.v1.games_pb2 import Update, WatchEventsRequest

RECONNECT_SECONDS = 0.2


def follow(
    url: str, connect: Callable[[WatchEventsRequest], httpx.Response], game: str, after: int
) -> Generator[Update, None, None]:
    """`connect` waits out an outage, and raises once its patience is spent."""
    while True:
        response = connect(WatchEventsRequest(id=game, after=after))
        with closing(response), suppress(httpx.RequestError):
            if not wire.is_stream(response):
                raise wire.failure(url, response)
            for message in EventSource(response).iter_sse():
                if message.data:
                    update = codec.decode(message.data.encode(), Update(), strict=False)
                    after = update.version
                    yield update
        time.sleep(RECONNECT_SECONDS)


async def follow_async(
    url: str, connect: Callable[[WatchEventsRequest], Awaitable[httpx.Response]], game: str, after: int
) -> AsyncGenerator[Update, None]:
    while True:
        response = await connect(WatchEventsRequest(id=game, after=after))
        async with aclosing(response):
            if not wire.is_stream(response):
                raise wire.failure(url, response)
            with suppress(httpx.RequestError):
                async for message in EventSource(response).aiter_sse():
                    if message.data:
                        update = codec.decode(message.data.encode(), Update(), strict=False)
                        after = update.version
                        yield update
        await asyncio.sleep(RECONNECT_SECONDS)
