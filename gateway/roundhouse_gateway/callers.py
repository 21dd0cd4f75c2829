"""Whose token is this? Asked of the lobby only when the player's account has changed."""

from collections.abc import AsyncIterator, Callable
from contextvars import ContextVar
from typing import TypeVar

import grpc
from cachetools import LRUCache

from roundhouse_eventstore.games.watcher import Watcher
from roundhouse_eventstore.keys import account_stream
from roundhouse_eventstore.streams.store import Store
from roundhouse_gateway.shared_reads import patiently
from roundhouse_kernel.errors import Forbidden, Unauthenticated
from roundhouse_proto.api.v1.players_pb2 import Player
from roundhouse_proto.lobby.v1.lobby_pb2 import AuthenticateRequest, AuthenticateResponse
from roundhouse_proto.lobby.v1.lobby_pb2_grpc import LobbyServiceStub
from roundhouse_runtime.rpc import call

T = TypeVar("T")

KEPT_TOKENS = 10_000
TOKEN_IN_USE: ContextVar[str] = ContextVar("token")
"""The token of the call being answered, for a handler that needs more than whose it is."""


class Callers:
    """Each use of a token looks at the head of its account's stream.

    That costs one read of Redis. In return a revocation or a ban holds on every gateway from the moment
    that it is stored, with no notice that could come late or get lost.
    """

    def __init__(self, store: Store, watcher: Watcher, lobby: grpc.aio.Channel, deadline: float) -> None:
        self._store = store
        self._watcher = watcher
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
        """A stream that ends in place of its first message after the token has gone.

        It looks again only on notice of a change to the account, so a message costs no read.
        """
        changed = await self._watched(token)
        if changed is None:
            return
        async for message in messages:
            if changed() and (changed := await self._watched(token)) is None:
                return
            yield message

    async def _watched(self, token: str) -> Callable[[], bool] | None:
        """Gives a test of whether a valid token's account has changed since."""
        try:
            known = self._known.get(token)
            player = known.player if known else (await patiently(lambda: self.authenticate(token))).id
            changed = self._watcher.next_change(account_stream(player)).is_set
            await patiently(lambda: self.authenticate(token))
        except (Unauthenticated, Forbidden):
            return None
        return changed
