"""Keeps the workers supplied with chunks, and collects what they have solved.

A chunk that is out has a lease: an empty key that expires unless a worker renews it, and in which the worker
leaves its results. So a lost task, a killed worker and a restart all look alike: the lease is gone, and the
chunk is sent again. The foreman remembers nothing, and several can work side by side.
"""

import threading
from typing import cast

from roundhouse_eventstore.keys import Keys
from roundhouse_operations.service.finder import tolerating_outage
from roundhouse_operations.service.jobs.store import JobStore
from roundhouse_proto.routes.v1.jobs_pb2 import Chunk
from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.process import start_vital_thread
from roundhouse_runtime.redis.blocking import BlockingClient
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.telemetry.request_context import Work

WORKER = "routing-jobs"
CHUNKS_OUT = 16
"""Of one job at a time, so that a short job need not wait for the end of a long one."""

# All in seconds.
TASK_LIFE = 2
LEASE = TASK_LIFE + 1
BUSY_PAUSE = 0.02
IDLE_PAUSE = 0.5


class Dispatcher:
    def __init__(self, settings: Settings, redis: BlockingClient, ledger: JobStore) -> None:
        self._redis = redis
        self._ledger = ledger
        self._celery = celery_app(settings, WORKER)
        self._heartbeat = Keys(settings.prefix).heartbeat(WORKER)
        self._woken = threading.Event()

    def start(self) -> None:
        """Work for as long as the process lives."""
        start_vital_thread("foreman", self._work)

    def wake(self) -> None:
        self._woken.set()

    def recall(self, job: str, numbers: list[int]) -> None:
        """Take back the leases on these chunks. A worker then stops after the position in hand."""
        if numbers:
            self._redis.delete(*(self._ledger.lease(job, number) for number in numbers))

    def _work(self) -> None:
        while True:
            self._woken.clear()
            pause = IDLE_PAUSE
            with tolerating_outage():
                jobs = self._ledger.running()
                for job in jobs:
                    self._tend(job)
                # However many jobs there are, most of this process's time is left to live games.
                pause = min(BUSY_PAUSE * len(jobs), IDLE_PAUSE) or IDLE_PAUSE
            self._woken.wait(pause)

    def _tend(self, job: str) -> None:
        numbers = self._ledger.unsolved(job)[:CHUNKS_OUT]
        leases = [self._ledger.lease(job, number) for number in numbers]
        contents = cast(list[bytes | None], self._redis.mget(leases)) if leases else []
        staffed = self._redis.exists(self._heartbeat)
        for number, lease, content in zip(numbers, leases, contents, strict=True):
            if content:
                self._ledger.record(job, number, content)
                self._redis.delete(lease)
            elif content is None and staffed:
                self._send(job, number, lease)

    def _send(self, job: str, number: int, lease: str) -> None:
        if self._redis.set(lease, b"", nx=True, ex=LEASE) and (chunk := self._ledger.chunk(job, number)):
            task = Chunk.DESCRIPTOR.full_name
            with Work("send chunk", self._ledger.cause(job), queued=True):
                self._celery.send_task(task, (chunk, lease), expires=TASK_LIFE, ignore_result=True)
