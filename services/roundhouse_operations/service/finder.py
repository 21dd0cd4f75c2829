"""The best run from the cache, else from a routing worker, else from a short search in this process."""

import hashlib
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import NamedTuple, TypeVar, cast

from celery import exceptions as celery_errors
from google.protobuf.message import Message
from kombu.exceptions import KombuError
from redis import RedisError
from redis.client import PubSub

from roundhouse_eventstore.keys import Keys
from roundhouse_proto.rail.v1.pieces_pb2 import Route
from roundhouse_proto.routes.v1.routes_pb2 import Answer, FindRunRequest
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import TIME_LIMIT, playable, solve
from roundhouse_rail.state import State
from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.redis.blocking import BlockingClient
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.telemetry.threads import Threads

M = TypeVar("M", bound=Message)

WORKER = "routing"
ANALYSIS_WORKER = "routing-analysis"

# All in seconds.
OWN_SEARCH = 1.0
HEARTBEAT_CHECK = 0.1
TASK_LIFE = 10
"""Nobody waits any longer for a task that is still queued, so a backlog clears by itself."""
REDIS_TIMEOUT = 1.0

# Celery raises a RuntimeError when it gives up reconnecting.
_OUTAGES = (RedisError, KombuError, celery_errors.CeleryError, OSError, RuntimeError)

logger = logging.getLogger(__name__)


class Search(NamedTuple):
    """How an answer is to be looked for."""

    worker: str
    seconds: float
    """For the worker's search."""
    patience: float
    """Seconds to wait for the worker."""
    given_up: Callable[[], bool] = lambda: False


LIVE = Search(WORKER, TIME_LIMIT, patience=1.0)
ANALYSIS = Search(ANALYSIS_WORKER, TIME_LIMIT, patience=TIME_LIMIT + 2)
BRIEF_ANALYSIS = Search(ANALYSIS_WORKER, 1.0, patience=3.0)


class _Task(NamedTuple):
    name: str
    request: bytes
    cache_key: str

    @property
    def wanted(self) -> str:
        return f"{self.cache_key}:wanted"


class RouteFinder:
    """One for a process. `find_run`, `answer` and `ask` block, so call them in a thread."""

    def __init__(self, settings: Settings) -> None:
        self._prefix = settings.prefix
        self._celery = celery_app(settings, WORKER)
        self._redis = BlockingClient(settings.redis_url, REDIS_TIMEOUT)
        self._listeners: dict[object, list[PubSub]] = {}
        self._sender = Threads(1, thread_name_prefix="early-search")

    def find_run(self, state: State) -> Sequence[Route]:
        """For the operating corporation."""
        return playable(self.answer(Position.from_state(state), LIVE))

    def start_search(self, state: State) -> None:
        """Have a worker fill the cache before `find_run` is called. Returns at once."""
        self._sender.submit(self._start, _canonical(Position.from_state(state)))

    def answer(self, position: Position, search: Search = ANALYSIS) -> Answer:
        """Refuses a position that cannot exist."""
        check(position)
        answer = self.ask(_canonical(position), Answer, search, lambda: solve(position, OWN_SEARCH).message())
        answer.name = position.name
        return answer

    def ask(self, request: Message, answer_type: type[M], search: Search, fallback: Callable[[], M]) -> M:
        """From the cache, else from a worker in time, else from `fallback`.

        The task has the full name of the request's type. It takes the serialised request and a key, on
        which it publishes the serialised answer and under which it may cache it. An analysis also takes
        its seconds, and a channel to which the sender listens for as long as it wants the answer.
        """
        answer = self._from_worker(self._task(request), search)
        if search.given_up():
            raise CancelledError
        return fallback() if answer is None else answer_type.FromString(answer)

    def close(self) -> None:
        self._sender.shutdown()
        self._celery.close()
        self._redis.close()

    def _start(self, request: Message) -> None:
        task = self._task(request)
        with tolerating_outage():
            if self._is_alive(WORKER) and not self._redis.exists(task.cache_key):
                self._send(task, LIVE)

    def _from_worker(self, task: _Task, search: Search) -> bytes | None:
        with tolerating_outage():
            if (known := self._redis.get(task.cache_key)) is not None:
                return cast(bytes, known)
            if self._is_alive(search.worker):
                return self._await(task, search)
        return None

    def _await(self, task: _Task, search: Search) -> bytes | None:
        """Celery's result store would cost two writes to disk, so the worker publishes its answer instead."""
        give_up = time.monotonic() + search.patience
        with self._listening(task.cache_key, task.wanted) as answers:
            self._send(task, search)
            while True:
                answer = answers.get_message(timeout=HEARTBEAT_CHECK)
                if answer and answer["type"] == "message" and answer["channel"] == task.cache_key.encode():
                    return cast(bytes, answer["data"])
                if time.monotonic() >= give_up or search.given_up() or not self._is_alive(search.worker):
                    return None

    @contextmanager
    def _listening(self, channel: str, wanted: str) -> Iterator[PubSub]:
        """Closing a subscription drops its connection, so a sound one is kept for the next search."""
        pool = self._redis.master_of(channel).connection_pool
        idle = self._listeners.setdefault(pool, [])
        try:
            listener = idle.pop()
        except IndexError:
            listener = PubSub(pool)
        try:
            listener.subscribe(channel, wanted)
            while (reply := listener.get_message(timeout=REDIS_TIMEOUT)) and reply["type"] != "subscribe":
                pass  # What is left of the search before.
            yield listener
            listener.unsubscribe()  # type: ignore[no-untyped-call]
        except BaseException:
            listener.close()
            raise
        idle.append(listener)

    def _send(self, task: _Task, search: Search) -> None:
        bounds = () if search.worker == WORKER else (search.seconds, task.wanted)
        arguments = task.request, task.cache_key, *bounds
        self._celery.send_task(
            task.name, arguments, queue=search.worker, expires=TASK_LIFE, ignore_result=True
        )

    def _is_alive(self, worker: str) -> bool:
        return bool(self._redis.exists(Keys(self._prefix).heartbeat(worker)))

    def _task(self, request: Message) -> _Task:
        name, serialised = request.DESCRIPTOR.full_name, request.SerializeToString(deterministic=True)
        digest = hashlib.sha256(name.encode() + b" " + serialised).hexdigest()
        return _Task(name, serialised, f"{self._prefix}:runs:{digest}")


def _canonical(position: Position) -> FindRunRequest:
    """The same request whatever the position is called, and in whatever order it lists its pieces."""
    return FindRunRequest(position=position._replace(name="", tokens=sorted(position.tokens)).message())


@contextmanager
def tolerating_outage() -> Iterator[None]:
    try:
        yield
    except _OUTAGES as error:
        logger.warning("The routing workers are out of reach: %r", error)
