"""Low-priority bot turns: those in games without humans, and in all but one of a human's games at a time.

They wait in this process, because the Celery queue is FIFO and cannot share time fairly. Their wake-ups
stay due in Redis, so the sweep redelivers them if the process dies.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial

from roundhouse_bots.service.bot_seats import Step, Throttle
from roundhouse_bots.service.human_activity import HumanActivity, Humans, humans_at
from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.keys import BOTS
from roundhouse_eventstore.streams.store import Alarm, EventStore
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.scheduling.fair import FairSemaphore, Owner

MAX_GAMES = 32
MAX_GAMES_PER_OWNER = 6
"""Also the number of concurrent moves while no human is playing."""
BUSY_SECONDS = 3
"""For this long after a move in a game with humans, deferred moves run one at a time, with rests."""
RECENT_SECONDS = 30
"""For this long they still run one at a time, so that a human who was thinking meets no queue."""
REST_RATIO = 2
"""The length of a rest, as a multiple of the time that the move before it took."""
SLOW_MOVE_SECONDS = 1
"""A move that takes longer waits for a service that is down, and must not hold up other titles' games."""
WAKEUPS_PER_SECOND = 50
MAX_SNOOZE_SECONDS = 60

logger = logging.getLogger(__name__)


class DeferredTurns:
    def __init__(
        self, store: EventStore, activity: HumanActivity, play: Callable[[str, Throttle], Awaitable[bool]]
    ) -> None:
        """`play` takes one turn, and says whether a bot is still next."""
        self._store = store
        self._activity = activity
        self._play = play
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._humans: dict[str, Humans] = {}
        self._games_of: Counter[Humans] = Counter()
        self._game_slots = {
            has_humans: FairSemaphore(MAX_GAMES, MAX_GAMES_PER_OWNER) for has_humans in (True, False)
        }
        self._idle_slots = FairSemaphore(MAX_GAMES_PER_OWNER)
        self._bot_only_slots = FairSemaphore(1)
        self._human_slots = FairSemaphore(MAX_GAMES_PER_OWNER, 1)

    def contains(self, record: GameRecord) -> bool:
        """False if somebody has taken or left a seat since the game was deferred."""
        return self._humans.get(record.id) == humans_at(record)

    def has_game_of(self, humans: Humans) -> bool:
        return humans in self._games_of

    def add(self, record: GameRecord) -> None:
        if not self.contains(record):
            self.drop(record.id)
            self._humans[record.id] = humans = humans_at(record)
            self._games_of[humans] += 1
            self._tasks[record.id] = asyncio.create_task(self._take_turn(record))

    def drop(self, game: str) -> None:
        if game in self._tasks:
            self._tasks[game].cancel()
            self._forget(game)

    async def snooze(self, record: GameRecord) -> None:
        """Postpone the game's next wake-up, or the sweep would write to Redis for each game every second."""
        delay = min(len(self._tasks) / WAKEUPS_PER_SECOND, MAX_SNOOZE_SECONDS)
        if delay > 1:
            await self._store.snooze(game_stream(record.id), record.version, Alarm(BOTS, time.time() + delay))

    async def _take_turn(self, record: GameRecord) -> None:
        game, created, humans = record.id, record.created, humans_at(record)
        owner = humans or created.organiser or created.creator, created.tournament
        try:
            again = True
            while again:
                async with self._game_slots[bool(humans)].slot(owner):
                    again = await self._play(game, partial(self._throttled, owner, humans))
        except Unavailable:
            pass  # The sweep redelivers the wake-up.
        except Exception:
            logger.exception("Game %s will be woken again", game)
        finally:
            if self._tasks.get(game) is asyncio.current_task():
                self._forget(game)

    def _forget(self, game: str) -> None:
        del self._tasks[game]
        humans = self._humans.pop(game)
        self._games_of[humans] -= 1
        if not self._games_of[humans]:
            del self._games_of[humans]

    async def _throttled(self, owner: Owner, humans: Humans, step: Step) -> bool:
        idle = self._activity.idle_seconds(excluding=humans)
        if idle > RECENT_SECONDS:
            slot = self._idle_slots.slot(owner)
        else:
            slots = self._human_slots if humans else self._bot_only_slots
            slot = slots.slot(owner, rest=REST_RATIO if idle < BUSY_SECONDS else 0)
        async with AsyncExitStack() as stack:
            async with slot:
                moving = asyncio.ensure_future(step())
                stack.callback(moving.cancel)
                await asyncio.wait([moving], timeout=SLOW_MOVE_SECONDS)
            return await moving
