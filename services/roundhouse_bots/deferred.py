"""Turns that can wait: at tables of bots alone, and beyond the one game at a time that a person is owed.

They wait in this process and not in the queue, which is first come, first served. Their wake-ups stay due
in Redis, so the sweep brings them back if the process dies.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial

from roundhouse_bots.activity import Activity, People, people_at
from roundhouse_bots.seats import Pace, Step
from roundhouse_eventstore.games.log import game_stream
from roundhouse_eventstore.games.record import BOTS, Record
from roundhouse_eventstore.streams.store import Alarm, Store
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.scheduling.fair import FairSemaphore, Owner

TABLES_IN_PLAY = 32
TABLES_AN_OWNER = 6
"""Also the moves that are made at once while nobody plays."""
PLAYING_SECONDS = 3
"""For this long after a move at a table with people, deferred moves are made one at a time, with rests."""
PRESENT_SECONDS = 30
"""For this long they are still made one at a time, so that one who has been thinking meets no queue."""
REST = 2
"""Times the length of the move before it."""
SLOW_MOVE_SECONDS = 1
"""A move that takes longer waits for a service that is down, and must not hold up other titles' games."""
REMINDERS_A_SECOND = 50
LONGEST_SNOOZE = 60

logger = logging.getLogger(__name__)


class Deferred:
    def __init__(
        self, store: Store, activity: Activity, play: Callable[[str, Pace], Awaitable[bool]]
    ) -> None:
        """`play` takes one turn, and says whether a bot is still next."""
        self._store = store
        self._activity = activity
        self._play = play
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._people: dict[str, People] = {}
        self._games_of: Counter[People] = Counter()
        self._tables = {
            seats_people: FairSemaphore(TABLES_IN_PLAY, TABLES_AN_OWNER) for seats_people in (True, False)
        }
        self._unhindered = FairSemaphore(TABLES_AN_OWNER)
        self._bots_alone = FairSemaphore(1)
        self._with_people = FairSemaphore(TABLES_AN_OWNER, 1)

    def holds(self, record: Record) -> bool:
        """False if somebody has taken or left a seat since the game was deferred."""
        return self._people.get(record.id) == people_at(record)

    def holds_any_of(self, people: People) -> bool:
        return people in self._games_of

    def add(self, record: Record) -> None:
        if not self.holds(record):
            self.drop(record.id)
            self._people[record.id] = people = people_at(record)
            self._games_of[people] += 1
            self._tasks[record.id] = asyncio.create_task(self._take_turn(record))

    def drop(self, game: str) -> None:
        if game in self._tasks:
            self._tasks[game].cancel()
            self._forget(game)

    async def snooze(self, record: Record) -> None:
        """The sweep would name each waiting game every second, and write to Redis each time."""
        delay = min(len(self._tasks) / REMINDERS_A_SECOND, LONGEST_SNOOZE)
        if delay > 1:
            await self._store.snooze(game_stream(record.id), record.version, Alarm(BOTS, time.time() + delay))

    async def _take_turn(self, record: Record) -> None:
        game, created, people = record.id, record.created, people_at(record)
        owner = people or created.organiser or created.creator, created.tournament
        try:
            again = True
            while again:
                async with self._tables[bool(people)].slot(owner):
                    again = await self._play(game, partial(self._paced, owner, people))
        except Unavailable:
            pass  # The sweep brings the game back.
        except Exception:
            logger.exception("Game %s will be woken again", game)
        finally:
            if self._tasks.get(game) is asyncio.current_task():
                self._forget(game)

    def _forget(self, game: str) -> None:
        del self._tasks[game]
        people = self._people.pop(game)
        self._games_of[people] -= 1
        if not self._games_of[people]:
            del self._games_of[people]

    async def _paced(self, owner: Owner, people: People, step: Step) -> bool:
        quiet = self._activity.quiet_for(besides=people)
        if quiet > PRESENT_SECONDS:
            slot = self._unhindered.slot(owner)
        elif people:
            slot = self._with_people.slot(owner, rest=REST * (quiet < PLAYING_SECONDS))
        else:
            slot = self._bots_alone.slot(owner, rest=REST * (quiet < PLAYING_SECONDS))
        async with AsyncExitStack() as stack:
            async with slot:
                moving = asyncio.ensure_future(step())
                stack.callback(moving.cancel)
                await asyncio.wait([moving], timeout=SLOW_MOVE_SECONDS)
            return await moving
