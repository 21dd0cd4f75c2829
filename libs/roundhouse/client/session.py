"""Makes public calls and follows streams as one player, with retries and reconnection."""

import os
import uuid
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from copy import deepcopy
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

import httpx
from google.protobuf.message import Message

from roundhouse.client import http_mapping
from roundhouse.client.errors import Unreachable, from_response
from roundhouse.client.retries import KEY_HEADER, NEVER_SENT, TRANSIENT_STATUSES, Backoff, is_idempotent
from roundhouse.client.transport import CONNECT_SECONDS, Transport
from roundhouse_kernel.errors import Malformed
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1.players_pb2 import CreatePlayerRequest, GetMeRequest, Player
from roundhouse_proto.base.v1.http_pb2 import AUTH_REQUIRED
from roundhouse_proto.player.v1.player_pb2 import Credentials
from roundhouse_runtime.http_binding import Binding

if TYPE_CHECKING:
    from roundhouse_proto.api.v1 import calls

DEFAULT_PATIENCE = 30
DEFAULT_SILENCE = 40
"""Seconds after which a stream counts as dead: a little over two of the gateway's heartbeats."""
RECONNECT_SECONDS = 0.2


class Session:
    def __init__(
        self, transport: Transport, token: str | None, name: str, patience: float, silence: float
    ) -> None:
        self.url = transport.url
        self._transport = transport
        self._token = (token or os.environ.get("ROUNDHOUSE_TOKEN", "")).strip()
        if not (self._token.isascii() and self._token.isprintable()):
            raise Refusal("token_unreadable", "The token has characters that no token has.")
        self._name = name
        self._patience = patience
        self._silence = silence
        self._player: Player | None = None
        self._has_connected = False

    @property
    def call(self) -> "calls.AsyncCall":
        """Make any public call: its request gives its response."""
        return self._call

    @property
    def stream(self) -> "calls.AsyncStream":
        """Follow any public stream across broken connections, with no gap or repeat."""
        return self._stream

    async def token(self) -> str:
        """The first use registers a guest, unless the client was given a token."""
        async with self._transport.lock():
            if not self._token:
                self._token = (await self.call(CreatePlayerRequest(name=self._name))).token
        return self._token

    async def player(self) -> Player:
        if self._player is None:
            self._player = (await self.call(GetMeRequest())).player
        return self._player

    async def _call(self, request: Message, /) -> Any:
        call = http_mapping.binding_of(request.DESCRIPTOR, streaming=False)
        if (key := call.headers.get(KEY_HEADER)) and not getattr(request, key.name):
            request = deepcopy(request)
            setattr(request, key.name, uuid.uuid4().hex)
        http_request, settling = await self._build(call, request), Backoff(self._patience)
        while (response := await self._send(call, http_request)).status_code == HTTPStatus.ACCEPTED and key:
            if (delay := settling.delay()) is None:
                raise Unreachable(
                    f"The move is stored, but its game has not settled in {self._patience:g} s."
                )
            await self._transport.sleep(delay)
        try:
            answer = http_mapping.read(call, response.content)
        except Malformed:
            raise from_response(self.url, response) from None
        # Signing in changes the player, and a new password revokes the token in use.
        if isinstance(credentials := getattr(answer, "credentials", None), Credentials):
            self._token, self._player = credentials.token, None
        return answer

    async def _stream(self, request: Message, /) -> AsyncGenerator[Any, None]:
        call, last_event_id = http_mapping.binding_of(request.DESCRIPTOR, streaming=True), ""
        timeout = httpx.Timeout(self._silence, connect=CONNECT_SECONDS)
        while True:
            http_request = await self._build(call, request)
            http_request.extensions["timeout"] = timeout.as_dict()
            if last_event_id:
                http_request.headers["Last-Event-ID"] = last_event_id
            response = await self._send(call, http_request)
            if not http_mapping.is_stream(response):
                raise from_response(self.url, response)
            async with aclosing(self._transport.messages(response)) as messages:
                with suppress(httpx.RequestError):
                    async for message in messages:
                        if message.data:
                            last_event_id = message.id
                            yield http_mapping.read(call, message.data.encode())
            await self._transport.sleep(RECONNECT_SECONDS)

    async def _build(self, call: Binding, request: Message) -> httpx.Request:
        http_request = http_mapping.build(self._transport.http, call, request)
        if token := await self.token() if call.http.auth == AUTH_REQUIRED else self._token:
            http_request.headers["Authorization"] = f"Bearer {token}"
        return http_request

    async def _send(self, call: Binding, request: httpx.Request) -> httpx.Response:
        """Returns a success or raises. A call that is not idempotent is retried only if it had no effect."""
        backoff = Backoff(self._patience)
        while True:
            error: Exception
            try:
                response = await self._transport.send(request)
            except httpx.RequestError as cause:
                error = Unreachable(f"No gateway answers at {self.url}: {str(cause) or type(cause).__name__}")
                maybe_applied = not isinstance(cause, NEVER_SENT)
                delay = backoff.delay() if self._has_connected else None
            else:
                self._has_connected = True
                if response.is_success:
                    return response
                error = from_response(self.url, response)
                maybe_applied = response.status_code in TRANSIENT_STATUSES
                retryable = maybe_applied or response.status_code == HTTPStatus.TOO_MANY_REQUESTS
                delay = backoff.delay_after(response) if retryable else None
            if maybe_applied and not is_idempotent(call):
                raise Unreachable(
                    f"{call.name} may or may not have taken effect, and is not safe to repeat. {error}"
                )
            if delay is None:
                raise error
            await self._transport.sleep(delay)
