"""The Celery queue of games in which a human waits for a bot.

The autoscaler reads its length, so a game is queued only once.
"""

import asyncio

from celery import Celery
from kombu.exceptions import OperationalError
from redis import RedisError

from roundhouse_eventstore.keys import BOTS
from roundhouse_kernel.errors import Unavailable
from roundhouse_runtime.redis.blocking import BlockingRedisClient
from roundhouse_runtime.redis.broker import TIMEOUT
from roundhouse_runtime.settings import Settings

TASK = "roundhouse_bots.play"

# The queue is FIFO, so a queue of length N holds the last N games sent, and consumers need not remove
# a game from the set. A race can only duplicate a task, or leave a game to the next sweep.
_IS_QUEUED = """
local rank = redis.call('ZREVRANK', KEYS[2], ARGV[1])
return rank and rank < redis.call('LLEN', KEYS[1])
"""
_RECORD_SENT = """
local time = redis.call('TIME')
redis.call('ZADD', KEYS[2], time[1] * 1000000 + time[2], ARGV[1])
redis.call('ZREMRANGEBYRANK', KEYS[2], 0, -1 - redis.call('LLEN', KEYS[1]))
"""


class TurnQueue:
    def __init__(self, app: Celery, settings: Settings) -> None:
        self._app = app
        self._broker = BlockingRedisClient(settings.broker_url, TIMEOUT)
        queue = app.conf.broker_transport_options["global_keyprefix"] + BOTS
        self._keys = queue, f"{queue}:sent"

    async def add(self, game: str) -> None:
        """Queue the game unless it is already queued. The sweep repeats its wake-up every second."""
        try:
            await asyncio.to_thread(self._add, game)
        except (OperationalError, RedisError) as error:
            raise Unavailable("queue_unavailable", "The server cannot reach its task queue.") from error

    def _add(self, game: str) -> None:
        if not self._broker.eval(_IS_QUEUED, 2, *self._keys, game):
            self._app.send_task(TASK, (game,), ignore_result=True)
            self._broker.eval(_RECORD_SENT, 2, *self._keys, game)
