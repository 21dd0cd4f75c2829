"""The best run from the cache, else from a routing worker, else from a short search in this process."""

import hashlib
import logging
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, cast

from celery import exceptions as celery_errors
from celery.result import AsyncResult
from kombu.exceptions import KombuError
from redis import Redis, RedisError

from roundhouse_events.log.keys import Keys
from roundhouse_events.settings import Settings
from roundhouse_events.workers import celery_app
from roundhouse_proto.rail.v1.pieces_pb2 import Route
from roundhouse_proto.routes.v1.routes_pb2 import Answer, FindRunRequest
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import TIME_LIMIT, playable, solve
from roundhouse_rail.state import State

WORKER = "routing"

# All in seconds.
GAME_PATIENCE = 1.0
"""How long a live game waits for a worker, which may be busy with somebody's hard position."""
ANALYSIS_PATIENCE = TIME_LIMIT + 1
OWN_SEARCH = 1.0
HEARTBEAT_CHECK = 0.25
TASK_LIFE = 10
"""Nobody waits any longer for a task that is still queued, so a backlog clears by itself."""
REDIS_TIMEOUT = 1.0

# Celery raises a RuntimeError when it gives up reconnecting.
_OUTAGES = (RedisError, KombuError, celery_errors.CeleryError, OSError, RuntimeError)

logger = logging.getLogger(__name__)


class RouteFinder:
    """One for a process. `find_run` and `answer` block, so call them in a thread."""

    def __init__(self, settings: Settings) -> None:
        self._prefix = settings.prefix
        self._celery = celery_app(settings, WORKER)
        self._redis = Redis.from_url(settings.redis_url, socket_timeout=REDIS_TIMEOUT)
        self._sender = ThreadPoolExecutor(1, thread_name_prefix="early-search")

    def find_run(self, state: State) -> Sequence[Route]:
        """For the operating corporation."""
        return playable(self.answer(Position.from_state(state), GAME_PATIENCE))

    def start_search(self, state: State) -> None:
        """Have a worker fill the cache before `find_run` is called. Returns at once."""
        self._sender.submit(self._start, _canonical(Position.from_state(state)))

    def answer(self, position: Position, patience: float = ANALYSIS_PATIENCE) -> Answer:
        """Refuses a position that cannot exist."""
        check(position)
        answer = self._from_worker(_canonical(position), patience) or solve(position, OWN_SEARCH).message()
        answer.name = position.name
        return answer

    def close(self) -> None:
        self._sender.shutdown()
        self._celery.close()
        self._redis.close()

    def _start(self, request: bytes) -> None:
        with _tolerating_outage():
            if self._worker_is_alive() and not self._redis.exists(self._cache_key(request)):
                self._send(request, ignore_result=True)

    def _from_worker(self, request: bytes, patience: float) -> Answer | None:
        with _tolerating_outage():
            if known := self._redis.get(self._cache_key(request)):
                return Answer.FromString(cast(bytes, known))
            if self._worker_is_alive():
                return self._await(self._send(request, ignore_result=False), patience)
        return None

    def _await(self, result: "AsyncResult[Any]", patience: float) -> Answer | None:
        give_up = time.monotonic() + patience
        while True:
            with suppress(celery_errors.TimeoutError):
                return Answer.FromString(result.get(timeout=HEARTBEAT_CHECK))
            if time.monotonic() >= give_up or not self._worker_is_alive():
                return None

    def _send(self, request: bytes, *, ignore_result: bool) -> "AsyncResult[Any]":
        task, arguments = FindRunRequest.DESCRIPTOR.full_name, (request, self._cache_key(request))
        return self._celery.send_task(task, arguments, expires=TASK_LIFE, ignore_result=ignore_result)

    def _worker_is_alive(self) -> bool:
        return bool(self._redis.exists(Keys(self._prefix).heartbeat(WORKER)))

    def _cache_key(self, request: bytes) -> str:
        return f"{self._prefix}:runs:{hashlib.sha256(request).hexdigest()}"


def _canonical(position: Position) -> bytes:
    """The same request whatever the position is called, and in whatever order it lists its pieces."""
    message = position._replace(name="", tokens=sorted(position.tokens)).message()
    return FindRunRequest(position=message).SerializeToString(deterministic=True)


@contextmanager
def _tolerating_outage() -> Iterator[None]:
    try:
        yield
    except _OUTAGES as error:
        logger.warning("The routing workers are out of reach: %r", error)
