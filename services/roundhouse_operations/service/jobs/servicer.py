"""The jobs service."""

import asyncio
import hashlib
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

import grpc

from roundhouse_eventstore.streams.receipts import Receipt, new_id
from roundhouse_eventstore.streams.store import reaching_redis
from roundhouse_operations.service.jobs.chunks import cut
from roundhouse_operations.service.jobs.dispatcher import Dispatcher
from roundhouse_operations.service.jobs.store import JobStore
from roundhouse_proto.routes.v1 import jobs_pb2 as jobs
from roundhouse_proto.routes.v1.jobs_pb2_grpc import JobsServiceServicer, add_JobsServiceServicer_to_server
from roundhouse_runtime.redis.blocking import BlockingClient
from roundhouse_runtime.redis.client import TIMEOUT
from roundhouse_runtime.settings import Settings

T = TypeVar("T")

THREADS = 4


class JobsServicer(JobsServiceServicer):
    def __init__(self, settings: Settings) -> None:
        redis = BlockingClient(settings.redis_url, TIMEOUT)
        self._ledger = JobStore(redis, settings.prefix)
        self._foreman = Dispatcher(settings, redis, self._ledger)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="jobs")
        # Files are read one at a time, which bounds the memory and the processor time that they take.
        self._reader = ThreadPoolExecutor(1, thread_name_prefix="job-files")

    def register(self, server: grpc.aio.Server) -> None:
        """Also takes up the jobs that are running."""
        add_JobsServiceServicer_to_server(self, server)
        self._foreman.start()

    async def CreateJob(self, request: jobs.CreateJobRequest, context: object) -> jobs.CreateJobResponse:
        return jobs.CreateJobResponse(job=await _in(self._reader, lambda: self._create(request)))

    async def GetJob(self, request: jobs.GetJobRequest, context: object) -> jobs.GetJobResponse:
        job = await _in(self._threads, lambda: self._ledger.job(request.id, request.player))
        return jobs.GetJobResponse(job=job)

    async def ListResults(
        self, request: jobs.ListResultsRequest, context: object
    ) -> jobs.ListResultsResponse:
        return jobs.ListResultsResponse(page=await _in(self._threads, lambda: self._page(request)))

    async def CancelJob(self, request: jobs.CancelJobRequest, context: object) -> jobs.CancelJobResponse:
        return jobs.CancelJobResponse(job=await _in(self._threads, lambda: self._cancel(request)))

    def _create(self, request: jobs.CreateJobRequest) -> jobs.Job:
        digest = jobs.CreateJobRequest(file=hashlib.sha256(request.file).digest())
        receipt = Receipt.of(request.player, request.idempotency_key, digest)
        id = new_id(receipt)
        if not self._ledger.holds(id, receipt):
            self._ledger.quota.require_room(request.player, positions=1)  # Before the file is read.
            self._ledger.create(id, request.player, cut(request.file), receipt)
            self._foreman.wake()
        return self._ledger.job(id, request.player)

    def _page(self, request: jobs.ListResultsRequest) -> jobs.Page:
        return self._ledger.page(self._ledger.job(request.id, request.player), request.after, request.limit)

    def _cancel(self, request: jobs.CancelJobRequest) -> jobs.Job:
        job = self._ledger.job(request.id, request.player)
        unsolved = self._ledger.unsolved(job.id)
        self._ledger.cancel(job.id)
        self._foreman.recall(job.id, unsolved)
        return self._ledger.job(job.id, request.player)


async def _in(threads: Executor, work: Callable[[], T]) -> T:
    with reaching_redis():
        return await asyncio.wrap_future(threads.submit(copy_context().run, work))
