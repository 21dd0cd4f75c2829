"""Turns inbox wake-ups into Celery tasks. The sweep repeats a wake-up, so a lost task costs only a delay."""

import asyncio

from roundhouse_bots.service.bot_seats import BotSeats
from roundhouse_bots.service.turn_queue import TASK, TurnQueue
from roundhouse_bots.service.turn_scheduler import TurnScheduler
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.games.parking import run_or_park
from roundhouse_eventstore.keys import BOTS, Stream
from roundhouse_eventstore.streams.inbox import Inbox
from roundhouse_eventstore.streams.store import EventStore
from roundhouse_runtime.celery.workers import celery_app, run_worker
from roundhouse_runtime.process import start_vital_thread
from roundhouse_runtime.rpc import Channels
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.telemetry.watchdog import watchdog

THREADS = 8
"""A task mostly waits for the services."""


def work(settings: Settings) -> None:
    """Run until SIGTERM. Celery has the main thread, and Redis and gRPC share an event loop in another."""
    log = GameLog(EventStore.open(settings))
    loop = asyncio.new_event_loop()
    app = celery_app(settings, BOTS)
    # A worker takes a task only for a free thread, so the rest wait where the autoscaler sees them.
    app.conf.update(task_ignore_result=True, worker_enable_prefetch_count_reduction=False)
    # The sweep redelivers a dead worker's games, so Celery need not record its unacknowledged tasks.
    app.conf.broker_transport_options["ack_emulation"] = False
    scheduler = TurnScheduler(log, BotSeats(log, Channels(settings)), TurnQueue(app, settings).add)

    @app.task(name=TASK, shared=False)
    def play(game: str) -> None:
        asyncio.run_coroutine_threadsafe(run_or_park(log, BOTS, game, scheduler.take), loop).result()

    async def notify(game: Stream) -> None:
        await run_or_park(log, BOTS, game.id, scheduler.notify)

    def listen() -> None:
        loop.run_until_complete(watchdog.watching(Inbox(log.store, BOTS, notify).run()))

    start_vital_thread("inbox", listen)
    run_worker(app, settings, pool="threads", concurrency=THREADS)
