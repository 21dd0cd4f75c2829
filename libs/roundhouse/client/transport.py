"""The blocking and asynchronous transports, which are all that differs between the two clients."""

import asyncio
import threading
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from ipaddress import ip_address
from typing import Any, Protocol

import httpx
from httpx_sse import EventSource, ServerSentEvent

from roundhouse.client.errors import Unreachable
from roundhouse.client.http_mapping import is_stream

CONNECT_SECONDS = 3
RESPONSE_SECONDS = 60
IDLE_SECONDS = 4
"""Shorter than the gateway's keep-alive timeout, so that no request is sent on a closing connection."""


class Transport(Protocol):
    url: str

    @property
    def http(self) -> httpx.Client | httpx.AsyncClient: ...

    async def send(self, request: httpx.Request) -> httpx.Response:
        """The response has been read, unless it is an event stream."""

    def messages(self, response: httpx.Response) -> AsyncGenerator[ServerSentEvent, None]:
        """Yields an event stream's messages. Closing the generator closes the response."""

    def lock(self) -> AbstractAsyncContextManager[None]:
        """A lock among the threads or tasks that share the client."""

    async def sleep(self, seconds: float) -> None: ...


class AsyncTransport:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        self.http = httpx.AsyncClient(**_httpx_options(self.url))
        self._lock = asyncio.Lock()

    async def send(self, request: httpx.Request) -> httpx.Response:
        response = await self.http.send(request, stream=True)
        if not is_stream(response):
            await response.aread()
        return response

    async def messages(self, response: httpx.Response) -> AsyncGenerator[ServerSentEvent, None]:
        try:
            async for message in EventSource(response).aiter_sse():
                yield message
        finally:
            await response.aclose()

    def lock(self) -> asyncio.Lock:
        return self._lock

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class BlockingTransport:
    """This transport's coroutines never suspend, so they need no event loop."""

    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        self.http = httpx.Client(**_httpx_options(self.url))
        self._lock = threading.Lock()

    async def send(self, request: httpx.Request) -> httpx.Response:
        response = self.http.send(request, stream=True)
        if not is_stream(response):
            response.read()
        return response

    async def messages(self, response: httpx.Response) -> AsyncGenerator[ServerSentEvent, None]:
        try:
            for message in EventSource(response).iter_sse():
                yield message
        finally:
            response.close()

    @asynccontextmanager
    async def lock(self) -> AsyncIterator[None]:
        with self._lock:
            yield

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


def _httpx_options(url: str) -> dict[str, Any]:
    try:
        address = httpx.URL(url)
    except httpx.InvalidURL:
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host or "%" in address.host:
        raise Unreachable(f"{url!r} is not a gateway's address, such as http://127.0.0.1:8000.")
    return {
        "base_url": address,
        "headers": {"Content-Type": "application/json"},
        "timeout": httpx.Timeout(RESPONSE_SECONDS, connect=CONNECT_SECONDS),
        # Each stream holds a connection, so with a cap a client's streams would starve its calls.
        "limits": httpx.Limits(max_keepalive_connections=20, keepalive_expiry=IDLE_SECONDS),
        "trust_env": not _is_loopback(address.host),
    }


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
