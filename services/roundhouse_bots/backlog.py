"""The queue of games in which people wait for a bot. Workers scale by its length, so it holds a game once."""

import asyncio

from celery import Celery
from kombu.exceptions import OperationalError
from redis import RedisError

from roundhouse_eventstore.games.record import BOTS
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.redis.blocking import BlockingClient
from roundhouse_runtime.redis.broker import TIMEOUT
from roundhouse_runtime.settings import Settings

TASK = "roundhouse_bots.play"

# Tasks leave in the order in which they came, so a queue of N holds the last N games that were sent.
# Nobody has to strike a game off. A race can only double a task, or leave a game to the next sweep.
_IS_QUEUED = """
local rank = redis.call('ZREVRANK', KEYS[2], ARGV[1])
return rank and rank < redis.call('LLEN', KEYS[1])
"""
_NOTE_SENT = """
local time = redis.call('TIME')
redis.call('ZADD', KEYS[2], time[1] * 1000000 + time[2], ARGV[1])
redis.call('ZREMRANGEBYRANK', KEYS[2], 0, -1 - redis.call('LLEN', KEYS[1]))
"""


class Backlog:
    def __init__(self, app: Celery, settings: Settings) -> None:
        self._app = app
        self._broker = BlockingClient(settings.broker_url, TIMEOUT)
        queue = app.conf.broker_transport_options["global_keyprefix"] + BOTS
        self._keys = queue, f"{queue}:sent"

    async def add(self, game: str) -> None:
        """Unless it is there already: the sweep names a game every second for as long as it waits."""
        try:
            await asyncio.to_thread(self._add, game)
        except (OperationalError, RedisError) as error:
            raise Unavailable("queue_unavailable", "The server cannot reach its task queue.") from error

    def _add(self, game: str) -> None:
        if not self._broker.eval(_IS_QUEUED, 2, *self._keys, game):
            self._app.send_task(TASK, (game,), ignore_result=True)
            self._broker.eval(_NOTE_SENT, 2, *self._keys, game)
