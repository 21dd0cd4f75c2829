"""Creating, reading and cancelling route jobs."""

import asyncio
import hashlib
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

import grpc

from roundhouse_eventstore.streams.receipts import Receipt, new_id
from roundhouse_eventstore.streams.store import translate_redis_errors
from roundhouse_proto.routes.v1 import jobs_pb2 as jobs
from roundhouse_proto.routes.v1.jobs_pb2_grpc import JobsServiceServicer, add_JobsServiceServicer_to_server
from roundhouse_routing.rules.chunks import split_into_chunks
from roundhouse_routing.rules.uploads import JobEntry, job_entries
from roundhouse_routing.service.jobs.dispatcher import Dispatcher
from roundhouse_routing.service.jobs.store import JobStore
from roundhouse_runtime.redis.blocking import BlockingRedisClient
from roundhouse_runtime.redis.client import TIMEOUT
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.telemetry.threads import ContextThreadPool

T = TypeVar("T")

THREADS = 4
POSITIONS_PER_YIELD = 8


class JobsServicer(JobsServiceServicer):
    def __init__(self, settings: Settings) -> None:
        redis = BlockingRedisClient(settings.redis_url, TIMEOUT)
        self._store = JobStore(redis, settings.prefix)
        self._dispatcher = Dispatcher(settings, redis, self._store)
        self._threads = ContextThreadPool(THREADS, thread_name_prefix="jobs")
        # Files are read one at a time, which bounds the memory and the processor time that they take.
        self._reader = ContextThreadPool(1, thread_name_prefix="job-files")

    def register(self, server: grpc.aio.Server) -> None:
        """Also resumes the jobs that are running."""
        add_JobsServiceServicer_to_server(self, server)
        self._dispatcher.start()

    async def CreateJob(self, request: jobs.CreateJobRequest, context: object) -> jobs.CreateJobResponse:
        return jobs.CreateJobResponse(job=await _in_thread(self._reader, lambda: self._create(request)))

    async def GetJob(self, request: jobs.GetJobRequest, context: object) -> jobs.GetJobResponse:
        job = await _in_thread(self._threads, lambda: self._store.job(request.id, request.player))
        return jobs.GetJobResponse(job=job)

    async def ListResults(
        self, request: jobs.ListResultsRequest, context: object
    ) -> jobs.ListResultsResponse:
        return jobs.ListResultsResponse(page=await _in_thread(self._threads, lambda: self._page(request)))

    async def CancelJob(self, request: jobs.CancelJobRequest, context: object) -> jobs.CancelJobResponse:
        return jobs.CancelJobResponse(job=await _in_thread(self._threads, lambda: self._cancel(request)))

    def _create(self, request: jobs.CreateJobRequest) -> jobs.Job:
        digest = jobs.CreateJobRequest(file=hashlib.sha256(request.file).digest())
        receipt = Receipt.of(request.player, request.idempotency_key, digest)
        id = new_id(receipt)
        if not self._store.is_repeat(id, receipt):
            self._store.require_room(request.player, positions=1)  # Before the file is read.
            self._store.create(id, request.player, split_into_chunks(_read_yielding(request.file)), receipt)
            self._dispatcher.notify()
        return self._store.job(id, request.player)

    def _page(self, request: jobs.ListResultsRequest) -> jobs.Page:
        return self._store.page(self._store.job(request.id, request.player), request.after, request.limit)

    def _cancel(self, request: jobs.CancelJobRequest) -> jobs.Job:
        job = self._store.job(request.id, request.player)
        self._store.cancel(job.id)
        return self._store.job(job.id, request.player)


def _read_yielding(file: bytes) -> Iterator[JobEntry]:
    """Releases the interpreter's lock often, so that a long file does not slow other calls."""
    for number, entry in enumerate(job_entries(file)):
        if number % POSITIONS_PER_YIELD == 0:
            time.sleep(0)
        yield entry


async def _in_thread(threads: ContextThreadPool, work: Callable[[], T]) -> T:
    with translate_redis_errors():
        return await asyncio.wrap_future(threads.submit(work))
