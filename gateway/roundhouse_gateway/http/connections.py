"""Limits on request heads and pipelining, which Uvicorn does not enforce."""

import asyncio
import re
from http import HTTPStatus
from typing import cast

from starlette.types import Scope

from roundhouse_gateway.api.limits import HEAD_SECONDS, MAX_HEAD_BYTES, MAX_PIPELINED
from roundhouse_gateway.http.disconnects import CANCEL_SCOPES, cancel_all
from roundhouse_gateway.http.incoming import BODY_COMPLETE
from roundhouse_gateway.http.upgrades import UpgradeDecliningConnection
from roundhouse_gateway.problems import HeadTooLarge, TooSlow, problem
from roundhouse_kernel import json_codec
from roundhouse_kernel.errors import Malformed
from roundhouse_kernel.messages import Refusal

_HAS_BODY = re.compile(rb"\r\ncontent-length: [1-9]").search


class GuardedConnection(UpgradeDecliningConnection):
    """Starts a timer only for a request head that arrives in several pieces."""

    _framing_bytes = 0
    """Bytes since the last whole head or piece of body, so trailers and chunk extensions count too."""
    _timer: asyncio.TimerHandle | None = None
    _in_head = False
    _refusal: Refusal | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # A stream needs the transport to drop its listener.
        self.app_state = self.app_state | {"transport": transport, CANCEL_SCOPES: set()}
        self._start_timer(HEAD_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        cancel_all(self.app_state[CANCEL_SCOPES])
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._framing_bytes += len(data)
        super().data_received(data)
        if self._framing_bytes > MAX_HEAD_BYTES:
            self._refuse(_head_too_large())
        elif len(self.pipeline) > MAX_PIPELINED:
            self.transport.abort()
        elif not (self._timer or self._is_serving()) and self.transport.get_protocol() is self:
            # This is part of a head, or of a body that has been refused already.
            self._start_timer(HEAD_SECONDS)

    def on_message_begin(self) -> None:
        self._in_head = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if self._framing_bytes > MAX_HEAD_BYTES and self._head_size() > MAX_HEAD_BYTES:
            self._refusal = _head_too_large()
            raise self._refusal  # This stops the parser, and Uvicorn calls `send_400_response`.
        self._framing_bytes, self._in_head = 0, False
        self._stop_timer()
        previous = self.cycle
        super().on_headers_complete()
        if self.cycle is not previous and self.scope["method"] != "HEAD":
            self.cycle.transport = cast(asyncio.Transport, _HeadWithBody(self.transport))

    def on_body(self, body: bytes) -> None:
        self._framing_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        cast(Scope, self.scope)[BODY_COMPLETE] = True
        if not (self._is_serving() or self.parser.should_upgrade()):
            self._start_timer(self.timeout_keep_alive)

    def send_400_response(self, msg: str) -> None:
        self._refuse(self._refusal or Malformed("not_http", "The request is not well-formed HTTP/1.1."))

    def _head_size(self) -> int:
        return len(self.url) + sum(len(name) + len(value) + len(b": \r\n") for name, value in self.headers)

    def _is_serving(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _start_timer(self, seconds: float) -> None:
        self._stop_timer()
        self._timer = self.loop.call_later(seconds, self._time_out)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _time_out(self) -> None:
        if self._in_head:
            self._refuse(TooSlow("head_too_slow", "The request's headers did not arrive in time."))
        self.transport.close()

    def _refuse(self, refusal: Refusal) -> None:
        """Sends the problem, unless another response is under way, and closes the connection."""
        if not (self.transport.is_closing() or (self._is_serving() and self.cycle.response_started)):
            details = problem(refusal)
            body = json_codec.encode(details)
            self.transport.write(
                b"HTTP/1.1 %d %b\r\ncontent-type: application/problem+json\r\n"
                b"content-length: %d\r\nconnection: close\r\n\r\n%b"
                % (details.status, HTTPStatus(details.status).phrase.encode(), len(body), body)
            )
        self.transport.close()


class _HeadWithBody:
    """A response's transport. Uvicorn would send the head and the body as two packets."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self.close, self.is_closing, self._write = transport.close, transport.is_closing, transport.write
        self._head: bytes | None = None

    def write(self, data: bytes) -> None:
        # A stream has no length, and its head must not wait for its first event.
        if self._head is None and _HAS_BODY(data):
            self._head = data
        else:
            self._write((self._head or b"") + data)
            self._head = b""


def _head_too_large() -> Refusal:
    return HeadTooLarge(
        "head_too_large", "The URL and headers may be {most} bytes at most.", most=MAX_HEAD_BYTES
    )
