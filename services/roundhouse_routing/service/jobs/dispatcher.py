"""Keeps the workers supplied with chunks, and collects what they have solved.

A chunk that was sent has a lease: an empty key that expires unless a worker renews it, and where the worker
leaves its results. So a lost task, a killed worker and a restart all look alike: the lease is gone, and the
chunk is sent again. A dispatcher has no state, so several can work side by side.
"""

import threading
from typing import cast

from roundhouse_proto.routes.v1.jobs_pb2 import Chunk
from roundhouse_routing.redis_names import JOBS_QUEUE
from roundhouse_routing.service.jobs.store import JobStore
from roundhouse_runtime.celery.cached_calls import tolerating_outage
from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.heartbeat import heartbeat_key
from roundhouse_runtime.process import start_vital_thread
from roundhouse_runtime.redis.blocking import BlockingRedisClient
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.telemetry.request_context import RequestContext

MAX_LEASES_PER_JOB = 16
"""Bounded, so that a short job need not wait for the end of a long one."""

TASK_EXPIRY_SECONDS = 2
LEASE_SECONDS = TASK_EXPIRY_SECONDS + 1
BUSY_POLL_SECONDS = 0.02
IDLE_POLL_SECONDS = 0.5


class Dispatcher:
    def __init__(self, settings: Settings, redis: BlockingRedisClient, store: JobStore) -> None:
        self._redis = redis
        self._store = store
        self._celery = celery_app(settings, JOBS_QUEUE)
        self._heartbeat = heartbeat_key(settings.prefix, JOBS_QUEUE)
        self._has_work = threading.Event()

    def start(self) -> None:
        """Dispatch for as long as the process lives."""
        start_vital_thread("job-dispatcher", self._work)

    def notify(self) -> None:
        self._has_work.set()

    def _work(self) -> None:
        while True:
            self._has_work.clear()
            pause = IDLE_POLL_SECONDS
            with tolerating_outage():
                jobs = self._store.running()
                for job in jobs:
                    self._dispatch(job)
                # However many jobs there are, most of this process's time is left to calls.
                pause = min(BUSY_POLL_SECONDS * len(jobs), IDLE_POLL_SECONDS) or IDLE_POLL_SECONDS
            self._has_work.wait(pause)

    def _dispatch(self, job: str) -> None:
        numbers = self._store.unsolved(job)[:MAX_LEASES_PER_JOB]
        leases = [self._store.keys.lease(job, number) for number in numbers]
        contents = cast(list[bytes | None], self._redis.mget(leases)) if leases else []
        has_worker = self._redis.exists(self._heartbeat)
        for number, lease, content in zip(numbers, leases, contents, strict=True):
            if content:
                self._store.save_results(job, number, content)
                self._redis.delete(lease)
            elif content is None and has_worker:
                self._send(job, number, lease)

    def _send(self, job: str, number: int, lease: str) -> None:
        if self._redis.set(lease, b"", nx=True, ex=LEASE_SECONDS) and (
            chunk := self._store.chunk(job, number)
        ):
            task = Chunk.DESCRIPTOR.full_name
            with RequestContext("send chunk", self._store.request_context(job), queued=True):
                self._celery.send_task(task, (chunk, lease), expires=TASK_EXPIRY_SECONDS, ignore_result=True)
