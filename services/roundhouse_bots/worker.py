"""From the log's wake-ups to Celery tasks. The sweep repeats a wake-up, so a lost task costs only a delay."""

import asyncio
from functools import partial

from celery import Celery
from kombu.exceptions import OperationalError
from redis import RedisError

from roundhouse_bots.seats import BotSeats
from roundhouse_events.errors import Unavailable
from roundhouse_events.log.games import GameLog
from roundhouse_events.log.inbox import Inbox
from roundhouse_events.log.keys import Stream
from roundhouse_events.log.parking import attempt
from roundhouse_events.log.record import BOTS, Record
from roundhouse_events.log.store import Store
from roundhouse_events.process import start_vital_thread
from roundhouse_events.rpc import Channels
from roundhouse_events.settings import Settings
from roundhouse_events.workers import celery_app, run_worker

THREADS = 8
"""A task mostly waits for the services."""
TASK = "roundhouse_bots.play"


def work(settings: Settings) -> None:
    """Until SIGTERM. Celery has the main thread; the log and gRPC share an event loop in another."""
    log = GameLog(Store.open(settings))
    seats = BotSeats(log, Channels(settings))
    loop = asyncio.new_event_loop()
    app = celery_app(settings, BOTS)
    # The thread pool acknowledges lazily, and must not stop fetching meanwhile.
    app.conf.update(task_acks_late=False, task_ignore_result=True, worker_prefetch_multiplier=0)

    @app.task(name=TASK, shared=False)
    def play(game: str, version: int) -> None:
        asyncio.run_coroutine_threadsafe(attempt(log, BOTS, game, partial(turn, version)), loop).result()

    async def turn(version: int, game: str) -> None:
        if await seats.play(game, version):
            # Wake-ups were passed over meanwhile.
            record = await log.record(game)
            if BOTS in record.waits_for:
                await _queue(app, record)

    async def queue_turn(game: str) -> None:
        if game not in seats.in_hand:
            await _queue(app, await log.record(game))

    async def wake(game: Stream) -> None:
        await attempt(log, BOTS, game.id, queue_turn)

    def listen() -> None:
        loop.run_until_complete(Inbox(log.store, BOTS, wake).run())

    start_vital_thread("inbox", listen)
    run_worker(app, settings, pool="threads", concurrency=THREADS)


async def _queue(app: Celery, record: Record) -> None:
    try:
        await asyncio.to_thread(app.send_task, TASK, (record.id, record.version), ignore_result=True)
    except (OperationalError, RedisError) as error:
        raise Unavailable("queue_unavailable", "The server cannot reach its task queue.") from error
