"""Read-only access to games, for a process that serves them to clients but never appends to them."""

import asyncio
from collections.abc import Sequence
from typing import Self

from cachetools import LRUCache

from roundhouse_eventstore.games import access, links
from roundhouse_eventstore.games.grace_periods import downtime
from roundhouse_eventstore.games.log import RECORD_CACHE_SIZE, GameLog, game_stream, unknown_game
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.games.results import result_of
from roundhouse_eventstore.games.undo import rewound_to
from roundhouse_eventstore.games.watcher import Watcher
from roundhouse_eventstore.keys import Stream
from roundhouse_eventstore.streams.store import EventStore, Head, translate_redis_errors
from roundhouse_kernel.time_spans import Span
from roundhouse_proto.game.v1.game_pb2 import Standing
from roundhouse_proto.log.v1.log_pb2 import Entry
from roundhouse_proto.result.v1.result_pb2 import Result

__all__ = ["GameReader", "GameRecord"]


class GameReader:
    """Use as `async with GameReader(store) as games`.

    The `wait_` methods outlast an outage of Redis, so bound them with `asyncio.timeout`.
    """

    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._log = GameLog(store)
        self._watcher = Watcher(self._log)
        self._public: LRUCache[str, bool] = LRUCache(RECORD_CACHE_SIZE)

    async def __aenter__(self) -> Self:
        await self._watcher.__aenter__()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._watcher.__aexit__()

    async def record(self, game: str) -> GameRecord:
        """The game as it is now. Raises NotFound."""
        return await self._log.record(game)

    async def entries(self, game: str, after: int, count: int) -> list[Entry]:
        """The entries that follow a version, with their secrets."""
        return await self._log.entries(game, after, count)

    async def is_rewind(self, game: str, version: int) -> bool:
        (entry,) = await self.entries(game, version - 1, 1)
        return rewound_to(entry) is not None

    async def require_visible(
        self, game: str, player: str, link_secret: str = "", *, joining: bool = False
    ) -> None:
        """Refuses a hidden game exactly like an unknown one. A game known to be public costs no read.

        A link shows its game until the start. After that it only serves to learn that joining is too late.
        """
        if self._public.get(game):
            return
        record = await self.record(game)
        if access.is_public(record):
            self._public[game] = True
        elif not access.may_see(record, player) and not (
            links.is_link_of(record, link_secret) and (joining or not record.started)
        ):
            raise unknown_game()

    def may_see(self, record: GameRecord, player: str) -> bool:
        return access.may_see(record, player)

    def link_secret(self, record: GameRecord) -> str:
        return links.link_secret(record)

    def result(self, record: GameRecord, standings: Sequence[Standing]) -> Result:
        """A finished game's result, given its title's standings."""
        return result_of(record, standings)

    async def uncounted_time(self, record: GameRecord, now: float) -> list[Span]:
        """The outages and grace periods since the last entry, which running clocks do not count."""
        if not (record.clocks and record.clocks.running):
            return []
        return (await downtime(self._store, record.created.title, record.clocks, now)).uncounted

    async def any_lost(self) -> bool:
        """Whether the archive lacks games that it should hold, so that lists may be incomplete."""
        with translate_redis_errors():
            return await self._store.losses.count() > 0

    async def confirm(self, record: GameRecord) -> None:
        """Raises Unavailable unless the replicas have this version, so that no failover can take it back."""
        await self._store.confirm(game_stream(record.id), record.head)

    async def wait_beyond(self, game: str, version: int) -> GameRecord:
        """The game once it is past this version."""
        return await self._watcher.beyond(game, version)

    async def wait_settled(self, game: str, version: int) -> GameRecord:
        """The game once it has reached this version and no service has work left on it."""
        return await self._watcher.settled(game, version)

    async def wait_for_head(self, stream: Stream, version: int) -> Head:
        """The head of a chat, a feed or any other stream, once it is past this version."""
        return await self._watcher.past(stream, version)

    def next_change(self, stream: Stream | str) -> asyncio.Event:
        """An event that is set once the stream, or the game of this id, may have grown since this call."""
        return self._watcher.next_change(game_stream(stream) if isinstance(stream, str) else stream)
