"""A minimal HTTP client, because the load generator shares the cores with what it measures."""

import asyncio
import json
import secrets
from collections.abc import Collection
from contextlib import suppress
from http import HTTPStatus
from typing import Any, cast
from urllib.parse import urlsplit

import httptools

from roundhouse.local.errors import CannotRun

TIMEOUT_SECONDS = 60
SUCCESSES = HTTPStatus.OK, HTTPStatus.CREATED
BUSY = HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE


class Busy(CannotRun):
    """A 429 or 503. It is retried during set-up, and ends a timed run."""


class HttpConnection(asyncio.Protocol):
    """A keep-alive connection with one request at a time."""

    def __init__(self, host: str, root: str) -> None:
        self._host, self._root = host, root
        self._parser = httptools.HttpResponseParser(self)
        self._body = bytearray()
        self._response: asyncio.Future[tuple[int, bytes]] | None = None

    @classmethod
    async def open(cls, url: str) -> "HttpConnection":
        try:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname:
                raise ValueError("it should look like http://127.0.0.1:8000")
            secure = parts.scheme == "https"
            _, connection = await asyncio.get_running_loop().create_connection(
                lambda: cls(parts.netloc, parts.path.rstrip("/")),
                parts.hostname,
                parts.port or (443 if secure else 80),
                ssl=secure or None,
            )
        except (OSError, ValueError) as error:
            raise CannotRun(f"Cannot reach {url}: {error}.") from error
        return connection

    async def request(
        self,
        verb: str,
        path: str,
        token: str = "",
        body: bytes = b"",
        key: str = "",
        expected: Collection[int] = SUCCESSES,
    ) -> bytes:
        """Returns the response's body. An unexpected status ends the run."""
        head = f"{verb} {self._root}{path} HTTP/1.1\r\nHost: {self._host}\r\nContent-Length: {len(body)}\r\n"
        head += f"Authorization: Bearer {token}\r\n" if token else ""
        head += f"Idempotency-Key: {key}\r\n" if key else ""
        if self._transport.is_closing():
            raise CannotRun("The server closed a connection.")
        loop = asyncio.get_running_loop()
        self._response = loop.create_future()
        timer = loop.call_later(TIMEOUT_SECONDS, self._fail, "The server does not answer.")
        self._transport.write(head.encode() + b"\r\n" + body)
        try:
            status, response = await self._response
        finally:
            timer.cancel()
        if status not in expected:
            advice = " Raise the server's ROUNDHOUSE_RATE_LIMIT." if status == 429 else ""
            raise (Busy if status in BUSY else CannotRun)(
                f"{verb} {path} got {status}: {response[:300].decode(errors='replace')}{advice}"
            )
        return response

    async def set_up(
        self, path: str, token: str, body: bytes = b"{}", expected: Collection[int] = SUCCESSES
    ) -> Any:
        """A POST that is not timed, and so may wait for a busy server."""
        key = secrets.token_hex(16)
        for _ in range(TIMEOUT_SECONDS):
            with suppress(Busy):
                return json.loads(await self.request("POST", path, token, body, key, expected))
            await asyncio.sleep(1)
        return json.loads(await self.request("POST", path, token, body, key, expected))

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._fail("The server closed a connection.")

    def data_received(self, data: bytes) -> None:
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserError:
            self._fail("The server does not speak HTTP.")

    def on_body(self, body: bytes) -> None:
        self._body += body

    def on_message_complete(self) -> None:
        if self._response and not self._response.done():
            self._response.set_result((self._parser.get_status_code(), bytes(self._body)))
        self._body.clear()

    def _fail(self, reason: str) -> None:
        if self._response and not self._response.done():
            self._response.set_exception(CannotRun(reason))
