"""Solving a chunk of a job, under a lease that operations has taken out on it."""

import json
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from celery import Celery
from redis import RedisError

from roundhouse_kernel.errors import internal_error
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1.jobs_pb2 import Chunk, Item, PositionError
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve
from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.redis.blocking import BlockingClient
from roundhouse_runtime.settings import Settings

# All in seconds.
RENEWAL = 0.5
LEASE = 3
COLLECTION = 600
"""How long results wait for operations to collect them."""
REDIS_TIMEOUT = 5.0

logger = logging.getLogger(__name__)


def jobs_app(settings: Settings) -> Celery:
    app = celery_app(settings, "routing-jobs")
    redis = BlockingClient(settings.redis_url, REDIS_TIMEOUT)

    @app.task(name=Chunk.DESCRIPTOR.full_name, shared=False, ignore_result=True)
    def solve_chunk(serialised: bytes, lease: str) -> None:
        """Gives up if the lease ends or Redis is away: the job is cancelled, or the chunk is sent again."""
        chunk = Chunk.FromString(serialised)
        with suppress(RedisError):
            with _holding(redis, lease) as lost:
                for item in chunk.items:
                    if lost.is_set():
                        return
                    if item.position:
                        _solve(item)
            redis.set(lease, chunk.SerializeToString(), ex=COLLECTION)

    return app


@contextmanager
def _holding(redis: BlockingClient, lease: str) -> Iterator[threading.Event]:
    """Renews the lease during the block. The event says that it is lost."""
    lost, over = threading.Event(), threading.Event()

    def renew() -> None:
        if not redis.expire(lease, LEASE):
            lost.set()

    def keep_renewing() -> None:
        while not over.wait(RENEWAL):
            with suppress(RedisError):
                renew()

    renew()
    renewer = threading.Thread(target=keep_renewing, name="lease", daemon=True)
    renewer.start()
    try:
        yield lost
    finally:
        over.set()
        renewer.join()


def _solve(item: Item) -> None:
    start = time.perf_counter()
    try:
        item.result.answer.CopyFrom(solve(Position.from_json(json.loads(item.position))).message())
    except Refusal as refusal:
        item.result.error.CopyFrom(_error(refusal))
    except Exception:
        # Otherwise this chunk would come back for ever, and its job never end.
        logger.exception("The search failed on %s", item.position)
        item.result.error.CopyFrom(_error(internal_error()))
    item.result.microseconds = round((time.perf_counter() - start) * 1e6)
    item.ClearField("position")


def _error(refusal: Refusal) -> PositionError:
    return PositionError(code=refusal.code, detail=str(refusal), phrase=refusal.words.phrase())
