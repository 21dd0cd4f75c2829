"""When people last played, anywhere on the platform. Work that can wait slows down for them."""

import asyncio
import math
import time
from contextlib import suppress

from cachetools import TTLCache

from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.record import Record
from roundhouse_eventstore.games.watcher import Watcher
from roundhouse_eventstore.keys import GAME, Stream
from roundhouse_kernel.messages import Refusal
from roundhouse_runtime.tasks import stop

People = frozenset[str]

KNOWN_GAMES = 50_000
KNOWN_SECONDS = 60
LOOK_UPS_AT_ONCE = 4
LINGER_SECONDS = 30
"""It stops following the log when nobody has asked for this long, as every move would wake this process."""


def people_at(record: Record) -> People:
    """Nobody, once bots have taken over every seat."""
    return frozenset(seat.player for seat in record.seats if seat.player)


class Activity:
    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._people: TTLCache[str, People] = TTLCache(KNOWN_GAMES, KNOWN_SECONDS)
        self._latest: dict[People, float] = {}
        """The last two sets of people to play, in order. Two are enough to leave one out."""
        self._look_ups: dict[str, asyncio.Task[None]] = {}
        self._following: asyncio.Task[None] | None = None
        self._asked_at = 0.0

    def quiet_for(self, besides: People = frozenset()) -> float:
        """Seconds since a move at a table with people, other than exactly these."""
        self._asked_at = now = time.monotonic()
        if self._following is None or self._following.done():
            self._following = asyncio.create_task(self._follow())
        return now - max((at for people, at in self._latest.items() if people != besides), default=-math.inf)

    def note(self, record: Record) -> None:
        """The game has just changed."""
        self._people[record.id] = people = frozenset() if record.over else people_at(record)
        self._played(people)

    def _played(self, people: People) -> None:
        if people:
            self._latest.pop(people, None)
            self._latest = dict([*self._latest.items(), (people, time.monotonic())][-2:])

    async def _follow(self) -> None:
        async with Watcher(self._log, self._hear):
            while time.monotonic() < self._asked_at + LINGER_SECONDS:
                await asyncio.sleep(LINGER_SECONDS)

    def _hear(self, name: bytes) -> None:
        if not name.startswith(f"{GAME}:".encode()):
            return
        game = Stream.parse(name).id
        if (people := self._people.get(game)) is not None:
            self._played(people)
        elif game not in self._look_ups and len(self._look_ups) < LOOK_UPS_AT_ONCE:
            self._look_ups[game] = asyncio.create_task(self._look_up(game))

    async def _look_up(self, game: str) -> None:
        try:
            with suppress(Refusal):
                self.note(await self._log.record(game))
        finally:
            del self._look_ups[game]

    async def close(self) -> None:
        await stop(*filter(None, [self._following]), *self._look_ups.values())
