"""Request and reply with a Celery worker, behind a cache in Redis.

A task has the full name of its request's type, and takes the serialised request and a key. The worker
publishes its reply on that key and may cache it there. Celery's result store would cost two writes to disk.
"""

import hashlib
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, cast

from celery.exceptions import CeleryError
from google.protobuf.message import Message
from kombu.exceptions import KombuError
from redis import RedisError
from redis.client import PubSub

from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.heartbeat import heartbeat_key
from roundhouse_runtime.redis.blocking import BlockingRedisClient
from roundhouse_runtime.settings import Settings

POLL_SECONDS = 0.1
REDIS_TIMEOUT_SECONDS = 1.0
TASK_EXPIRY_SECONDS = 10
"""No caller waits longer for a task that is still queued, so a backlog clears by itself."""

logger = logging.getLogger(__name__)


class CallOptions(NamedTuple):
    queue: str
    timeout: float
    """Seconds to wait for the reply."""
    work_seconds: float | None = None
    """If set, the task also gets this, and a channel that has a subscriber while the caller waits."""
    is_cancelled: Callable[[], bool] = lambda: False


class _Task(NamedTuple):
    name: str
    request: bytes
    key: str

    @property
    def waiting_channel(self) -> str:
        return f"{self.key}:wanted"


class CachedCalls:
    """Every method blocks. `namespace` names the cache's keys."""

    def __init__(self, settings: Settings, namespace: str) -> None:
        self._prefix = settings.prefix
        self._namespace = namespace
        self._celery = celery_app(settings, namespace)
        self._redis = BlockingRedisClient(settings.redis_url, REDIS_TIMEOUT_SECONDS)
        self._idle_subscribers: dict[object, list[PubSub]] = {}

    def call(self, request: Message, options: CallOptions) -> bytes | None:
        """The serialised reply, or None if it is not cached and no worker gives it in time."""
        task = self._task(request)
        with tolerating_outage():
            if (cached := self._redis.get(task.key)) is not None:
                return cast(bytes, cached)
            if self._has_worker(options.queue):
                return self._send_and_wait(task, options)
        return None

    def prefetch(self, request: Message, options: CallOptions) -> None:
        """Have a worker fill the cache, without waiting for it."""
        task = self._task(request)
        with tolerating_outage():
            if not self._redis.exists(task.key) and self._has_worker(options.queue):
                self._send(task, options)

    def close(self) -> None:
        self._celery.close()
        self._redis.close()

    def _send_and_wait(self, task: _Task, options: CallOptions) -> bytes | None:
        deadline = time.monotonic() + options.timeout
        with self._subscribed(task) as replies:
            self._send(task, options)
            while True:
                reply = replies.get_message(timeout=POLL_SECONDS)
                if reply and reply["type"] == "message" and reply["channel"] == task.key.encode():
                    return cast(bytes, reply["data"])
                if (
                    time.monotonic() >= deadline
                    or options.is_cancelled()
                    or not self._has_worker(options.queue)
                ):
                    return None

    @contextmanager
    def _subscribed(self, task: _Task) -> Iterator[PubSub]:
        """Closing a subscriber drops its connection, so a healthy one is kept for the next call."""
        pool = self._redis.master_of(task.key).connection_pool
        idle = self._idle_subscribers.setdefault(pool, [])
        try:
            subscriber = idle.pop()
        except IndexError:
            subscriber = PubSub(pool)
        try:
            subscriber.subscribe(task.key, task.waiting_channel)
            # Skips the messages left over from the previous call.
            while message := subscriber.get_message(timeout=REDIS_TIMEOUT_SECONDS):
                if message["type"] == "subscribe":
                    break
            yield subscriber
            subscriber.unsubscribe()  # type: ignore[no-untyped-call]
        except BaseException:
            subscriber.close()
            raise
        idle.append(subscriber)

    def _send(self, task: _Task, options: CallOptions) -> None:
        limits = () if options.work_seconds is None else (options.work_seconds, task.waiting_channel)
        arguments = task.request, task.key, *limits
        self._celery.send_task(
            task.name, arguments, queue=options.queue, expires=TASK_EXPIRY_SECONDS, ignore_result=True
        )

    def _has_worker(self, queue: str) -> bool:
        return bool(self._redis.exists(heartbeat_key(self._prefix, queue)))

    def _task(self, request: Message) -> _Task:
        name, serialised = request.DESCRIPTOR.full_name, request.SerializeToString(deterministic=True)
        digest = hashlib.sha256(name.encode() + b" " + serialised).hexdigest()
        return _Task(name, serialised, f"{self._prefix}:{self._namespace}:{digest}")


@contextmanager
def tolerating_outage() -> Iterator[None]:
    """Logs and suppresses a failure to reach Redis or the broker."""
    try:
        yield
    # Celery raises a RuntimeError when it gives up reconnecting.
    except (RedisError, KombuError, CeleryError, OSError, RuntimeError) as error:
        logger.warning("The workers are unreachable: %r", error)
