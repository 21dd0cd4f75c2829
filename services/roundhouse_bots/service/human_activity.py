"""Tracks when a human last moved anywhere on the platform, so that deferred bot turns can slow down."""

import asyncio
import math
import time
from contextlib import suppress

from cachetools import TTLCache

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.games.watcher import Watcher
from roundhouse_eventstore.keys import GAME, Stream
from roundhouse_kernel.messages import Refusal

Humans = frozenset[str]

CACHE_SIZE = 50_000
CACHE_SECONDS = 60
MAX_LOOKUPS = 4
IDLE_SECONDS = 30
"""Listening stops after this long without a query, because every move on the platform wakes the listener."""


def humans_at(record: GameRecord) -> Humans:
    """The ids of the players who hold seats. The set is empty once bots have taken over every seat."""
    return frozenset(seat.player for seat in record.seats if seat.player)


class HumanActivity:
    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._humans: TTLCache[str, Humans] = TTLCache(CACHE_SIZE, CACHE_SECONDS)
        self._latest: dict[Humans, float] = {}
        """When the last two sets of players moved, oldest first. Two are enough to exclude one."""
        self._lookups: dict[str, asyncio.Task[None]] = {}
        self._listener: asyncio.Task[None] | None = None
        self._queried_at = 0.0

    def idle_seconds(self, excluding: Humans = frozenset()) -> float:
        """Seconds since the last move in a game with humans, leaving out games of exactly these players."""
        self._queried_at = now = time.monotonic()
        if self._listener is None or self._listener.done():
            self._listener = asyncio.create_task(self._listen())
        return now - max(
            (at for humans, at in self._latest.items() if humans != excluding), default=-math.inf
        )

    def record_change(self, record: GameRecord) -> None:
        self._humans[record.id] = humans = frozenset() if record.over else humans_at(record)
        self._played(humans)

    def _played(self, humans: Humans) -> None:
        if humans:
            self._latest.pop(humans, None)
            self._latest = dict([*self._latest.items(), (humans, time.monotonic())][-2:])

    async def _listen(self) -> None:
        async with Watcher(self._log, self._on_append):
            while time.monotonic() < self._queried_at + IDLE_SECONDS:
                await asyncio.sleep(IDLE_SECONDS)

    def _on_append(self, name: bytes) -> None:
        if not name.startswith(f"{GAME}:".encode()):
            return
        game = Stream.parse(name).id
        if (humans := self._humans.get(game)) is not None:
            self._played(humans)
        elif game not in self._lookups and len(self._lookups) < MAX_LOOKUPS:
            self._lookups[game] = asyncio.create_task(self._look_up(game))

    async def _look_up(self, game: str) -> None:
        try:
            with suppress(Refusal):
                self.record_change(await self._log.record(game))
        finally:
            del self._lookups[game]
