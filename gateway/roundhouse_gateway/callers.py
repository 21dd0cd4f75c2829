"""Whose token is this? Asked of the lobby only when the player's account has changed."""

import asyncio
from collections.abc import AsyncIterator
from contextvars import ContextVar
from typing import TypeVar

import grpc
from cachetools import LRUCache

from roundhouse_events.errors import Forbidden, Unauthenticated, Unavailable
from roundhouse_events.log.keys import account_stream
from roundhouse_events.log.store import Store
from roundhouse_events.rpc import call
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1.lobby_pb2 import AuthenticateRequest, AuthenticateResponse
from roundhouse_proto.lobby.v1.lobby_pb2_grpc import LobbyServiceStub

T = TypeVar("T")

KEPT_TOKENS = 10_000
RETRY_SECONDS = 0.5
TOKEN_IN_USE: ContextVar[str] = ContextVar("token")
"""The token of the call being answered, for a handler that needs more than whose it is."""


class Callers:
    """Each use of a token looks at the head of its account's stream.

    That costs one read of Redis. In return a revocation or a ban holds on every gateway from the moment
    that it is stored, with no notice that could come late or get lost.
    """

    def __init__(self, store: Store, lobby: grpc.aio.Channel, deadline: float) -> None:
        self._store = store
        self._lobby = LobbyServiceStub(lobby)
        self._deadline = deadline
        self._known: LRUCache[str, AuthenticateResponse] = LRUCache(KEPT_TOKENS)

    async def authenticate(self, token: str) -> Player:
        known = self._known.get(token)
        if known is None or (await self._store.head(account_stream(known.player))).id != known.head_id:
            self._known.pop(token, None)
            known = await call(self._lobby.Authenticate, AuthenticateRequest(token=token), self._deadline)
            self._known[token] = known
        return Player(id=known.player, name=known.name, username=known.username or None)

    async def while_valid(self, token: str, messages: AsyncIterator[T]) -> AsyncIterator[T]:
        """A stream that ends in place of its first message after the token has gone."""
        async for message in messages:
            if not await self._is_valid(token):
                return
            yield message

    async def _is_valid(self, token: str) -> bool:
        while True:
            try:
                await self.authenticate(token)
            except (Unauthenticated, Forbidden):
                return False
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                return True
