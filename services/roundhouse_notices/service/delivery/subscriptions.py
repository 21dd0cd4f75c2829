"""Stores each player's webhooks and mail address in one key, updated by compare-and-swap."""

from collections.abc import Callable
from typing import Any, TypeVar

from roundhouse_eventstore.streams.store import EventStore, translate_redis_errors
from roundhouse_kernel.errors import Unauthenticated
from roundhouse_proto.notices.v1.subscriptions_pb2 import Subscriptions

T = TypeVar("T")

# The lobby sets an erased player's key to the empty string, which is never replaced.
_SWAP = """
local stored = redis.call('GET', KEYS[1])
if stored == '' or (stored or '') ~= ARGV[1] then return 0 end
if ARGV[2] == '' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], ARGV[2]) end
return 1
"""


class SubscriptionStore:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._swap = store.redis.register_script(_SWAP)

    async def read(self, player: str) -> Subscriptions:
        return Subscriptions.FromString(await self._stored(player) or b"")

    async def change(self, player: str, edit: Callable[[Subscriptions], T]) -> T:
        """Apply `edit` and return its result. It may run several times; if it raises, nothing is stored."""
        key = self._store.keys.subscription(player)
        while True:
            stored = await self._stored(player)
            before = stored or b""
            subscriptions = Subscriptions.FromString(before)
            result = edit(subscriptions)
            after = subscriptions.SerializeToString()
            if after == before:
                return result
            if stored == b"":
                raise Unauthenticated("player_erased", "This player has been deleted.")
            if await self._store.durably(self._swap, [key], [before, after]):
                return result

    async def _stored(self, player: str) -> Any:
        with translate_redis_errors():
            return await self._store.redis.get(self._store.keys.subscription(player))
