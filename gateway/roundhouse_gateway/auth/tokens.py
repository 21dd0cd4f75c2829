"""Finds the player behind a token. The lobby is asked only when the account has changed."""

from collections.abc import AsyncIterator, Callable
from contextvars import ContextVar
from typing import TypeVar

import grpc
from cachetools import LRUCache

from roundhouse_eventstore.keys import account_stream
from roundhouse_eventstore.reader import GameReader
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_gateway.live.shared_reads import retry_while_unavailable
from roundhouse_kernel.errors import Forbidden, Unauthenticated
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1.lobby_pb2 import AuthenticateRequest, AuthenticateResponse
from roundhouse_proto.lobby.v1.lobby_pb2_grpc import LobbyServiceStub
from roundhouse_runtime.rpc import call

T = TypeVar("T")

TOKEN_CACHE_SIZE = 10_000
CURRENT_TOKEN: ContextVar[str] = ContextVar("token")
"""The current request's token, for handlers that need more than its owner."""


class Authenticator:
    """Caches the lobby's responses, and checks the head of the account's stream at each use.

    The check costs one Redis read. In return, a revocation or a ban holds on every gateway as soon as it is
    stored, and does not depend on a notification that could be late or lost.
    """

    def __init__(
        self, store: EventStore, games: GameReader, lobby: grpc.aio.Channel, deadline: float
    ) -> None:
        self._store = store
        self._games = games
        self._lobby = LobbyServiceStub(lobby)
        self._deadline = deadline
        self._cache: LRUCache[str, AuthenticateResponse] = LRUCache(TOKEN_CACHE_SIZE)

    async def authenticate(self, token: str) -> Player:
        cached = self._cache.get(token)
        if cached is None or (await self._store.head(account_stream(cached.player))).id != cached.head_id:
            self._cache.pop(token, None)
            cached = await call(self._lobby.Authenticate, AuthenticateRequest(token=token), self._deadline)
            self._cache[token] = cached
        return Player(id=cached.player, name=cached.name, username=cached.username or None)

    async def while_valid(self, token: str, messages: AsyncIterator[T]) -> AsyncIterator[T]:
        """Passes messages on until the token is revoked.

        The token is checked again only after a change to its account, so a message costs no read.
        """
        changed = await self._watch_account(token)
        if changed is None:
            return
        async for message in messages:
            if changed() and (changed := await self._watch_account(token)) is None:
                return
            yield message

    async def _watch_account(self, token: str) -> Callable[[], bool] | None:
        """Returns a function that says whether the account has changed, or None if the token is invalid."""
        try:
            cached = self._cache.get(token)
            player = (
                cached.player
                if cached
                else (await retry_while_unavailable(lambda: self.authenticate(token))).id
            )
            changed = self._games.next_change(account_stream(player)).is_set
            await retry_while_unavailable(lambda: self.authenticate(token))
        except (Unauthenticated, Forbidden):
            return None
        return changed
