"""Solving a chunk of a job, under a lease that the dispatcher has taken out on it."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from celery import Celery
from redis import RedisError

from roundhouse_kernel.errors import internal_error
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1.jobs_pb2 import Chunk, Result
from roundhouse_rail.routes.files import parse_line
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import TIME_LIMIT, solve
from roundhouse_routing.redis_names import JOBS_QUEUE
from roundhouse_routing.rules.chunks import lines_of
from roundhouse_routing.rules.kinds import kind_of
from roundhouse_routing.rules.quota import require_small_answer
from roundhouse_routing.rules.results import map_result, position_error
from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.redis.blocking import BlockingRedisClient
from roundhouse_runtime.settings import Settings

RENEWAL_SECONDS = 0.5
LEASE_SECONDS = 3
UNCOLLECTED_TTL_SECONDS = 600
"""How long results wait in the lease's key for a dispatcher to collect them."""
REDIS_TIMEOUT = 5.0
LOGGED_BYTES = 16 * 2**10

logger = logging.getLogger(__name__)


def jobs_app(settings: Settings) -> Celery:
    app = celery_app(settings, JOBS_QUEUE)
    redis = BlockingRedisClient(settings.redis_url, REDIS_TIMEOUT)

    @app.task(name=Chunk.DESCRIPTOR.full_name, shared=False, ignore_result=True)
    def solve_chunk(serialised: bytes, lease: str) -> None:
        """Gives up if the lease ends or Redis is down: the job is cancelled, or the chunk is sent again."""
        chunk = Chunk.FromString(serialised)
        with suppress(RedisError):
            with _renewing(redis, lease) as lost:
                for item, line in zip(chunk.items, lines_of(chunk), strict=True):
                    if lost.is_set():
                        return
                    if line:
                        item.result.MergeFrom(_timed_result(line))
                        item.ClearField("position")
            chunk.ClearField("lines")
            redis.set(lease, chunk.SerializeToString(), ex=UNCOLLECTED_TTL_SECONDS)

    return app


@contextmanager
def _renewing(redis: BlockingRedisClient, lease: str) -> Iterator[threading.Event]:
    """Renews the lease during the block. The event is set if the lease is lost."""
    lost, done = threading.Event(), threading.Event()

    def renew() -> None:
        if not redis.expire(lease, LEASE_SECONDS):
            lost.set()

    def keep_renewing() -> None:
        while not done.wait(RENEWAL_SECONDS):
            with suppress(RedisError):
                renew()

    renew()
    renewer = threading.Thread(target=keep_renewing, name="lease", daemon=True)
    renewer.start()
    try:
        yield lost
    finally:
        done.set()
        renewer.join()


def _timed_result(line: bytes) -> Result:
    start = time.perf_counter()
    try:
        result = _result(line)
    except Refusal as refusal:
        result = Result(error=position_error(refusal))
    except Exception:
        # Otherwise this chunk would come back for ever, and its job never end.
        logger.exception("The search failed on %s", line[:LOGGED_BYTES].decode(errors="replace"))
        result = Result(error=position_error(internal_error()))
    result.microseconds = round((time.perf_counter() - start) * 1e6)
    return result


def _result(line: bytes) -> Result:
    value = parse_line(line)
    if (kind := kind_of(value)) is None:
        return Result(answer=solve(Position.from_json(value)).message())
    result = map_result(kind, value, TIME_LIMIT)
    require_small_answer(result.ByteSize(), len(line))
    return result
