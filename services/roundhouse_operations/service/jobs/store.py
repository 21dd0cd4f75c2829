"""Jobs as Redis keeps them. Each change is one transaction, so any process may stop at any time."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_kernel.errors import NotFound
from roundhouse_kernel.messages import Refusal
from roundhouse_operations.service.jobs.chunks import CHUNK_SIZE
from roundhouse_operations.service.jobs.quota import Quota
from roundhouse_proto.routes.v1 import jobs_pb2
from roundhouse_proto.routes.v1.jobs_pb2 import Chunk, Job, Page, Result
from roundhouse_runtime.redis.blocking import BlockingClient
from roundhouse_runtime.telemetry.request_context import cause

RUNNING_SECONDS = 24 * 3600
KEPT_SECONDS = 3600
"""How long results last once a job has ended."""


class JobStore:
    """Every method blocks, and raises Redis's own errors."""

    def __init__(self, redis: BlockingClient, prefix: str) -> None:
        self._redis: Any = redis
        self._prefix = f"{prefix}:{{jobs}}"
        self._running = f"{self._prefix}:running"
        self.quota = Quota(redis, self._running, f"{self._prefix}:kept")

    def holds(self, id: str, receipt: Receipt | None) -> bool:
        """Whether this request has made its job already. Refuses a reused key."""
        if receipt is None or (known := self._redis.hget(self._job(id), "fingerprint")) is None:
            return False
        if known.decode() != receipt.fingerprint:
            raise Refusal("idempotency_key_reused", "That idempotency key was used for a different request.")
        return True

    def create(self, id: str, player: str, chunks: Sequence[Chunk], receipt: Receipt | None) -> None:
        total = sum(len(chunk.items) for chunk in chunks)
        fields = {
            "owner": player,
            "fingerprint": receipt.fingerprint if receipt else "",
            "status": jobs_pb2.JOB_STATUS_RUNNING,
            "total": total,
            "cause": cause(),
        }
        unsolved = {number: chunk.SerializeToString() for number, chunk in enumerate(chunks)}

        def write(redis: Any) -> None:
            if self.holds(id, receipt):
                return
            self.quota.require_room(player, total)
            redis.multi()
            for key, mapping in (self._job(id), fields), (self._unsolved(id), unsolved):
                redis.hset(key, mapping=mapping)
                redis.expire(key, RUNNING_SECONDS)
            redis.hset(self._running, id, player)
            self.quota.count(redis, id, player, total, RUNNING_SECONDS)

        self._redis.transaction(write, self._running)

    def job(self, id: str, player: str) -> Job:
        with self._redis.master_of(self._running).pipeline() as redis:
            redis.hmget(self._job(id), "owner", "status", "total", "done", "failed").ttl(self._job(id))
            (owner, *numbers), life = redis.execute()
        if owner != player.encode():
            raise NotFound("unknown_job", "You have no such job. Results are kept for an hour.")
        status, total, done, failed = (int(number or 0) for number in numbers)
        return Job(
            id=id,
            status=jobs_pb2.JobStatus.ValueType(status),
            total=total,
            done=done,
            failed=failed,
            expires_in=life,
        )

    def page(self, job: Job, after: int, limit: int) -> Page:
        page = Page(has_more=job.status == jobs_pb2.JOB_STATUS_RUNNING)
        for result in self._results(job, after):
            if len(page.results) == limit:
                page.has_more = True
                break
            page.results.append(result)
        return page

    def cancel(self, id: str) -> None:
        def write(redis: Any) -> None:
            if redis.exists(self._unsolved(id)):
                redis.multi()
                self._end(redis, id, jobs_pb2.JOB_STATUS_CANCELLED)

        self._redis.transaction(write, self._unsolved(id))

    def running(self) -> list[str]:
        return [id.decode() for id in self._redis.hkeys(self._running)]

    def unsolved(self, id: str) -> list[int]:
        """The numbers of the chunks, in order. A job that has outlived its time is struck off here."""
        if numbers := self._redis.hkeys(self._unsolved(id)):
            return sorted(map(int, numbers))
        self._redis.hdel(self._running, id)
        return []

    def chunk(self, id: str, number: int) -> bytes | None:
        """Serialised, if it is still unsolved."""
        chunk: bytes | None = self._redis.hget(self._unsolved(id), number)
        return chunk

    def cause(self, id: str) -> str:
        """The id and trace of the request that made the job, for whichever foreman sends its chunks."""
        cause: bytes = self._redis.hget(self._job(id), "cause") or b""
        return cause.decode()

    def record(self, id: str, number: int, solved: bytes) -> None:
        """Only the first results for a chunk count."""
        results = [item.result for item in Chunk.FromString(solved).items]

        def write(redis: Any) -> None:
            if not redis.hexists(self._unsolved(id), number):
                return
            is_last = redis.hlen(self._unsolved(id)) == 1
            redis.multi()
            redis.hdel(self._unsolved(id), number)
            redis.hset(self._job(id), f"solved:{number}", solved)
            redis.hincrby(self._job(id), "done", len(results))
            redis.hincrby(self._job(id), "failed", sum(result.HasField("error") for result in results))
            if is_last:
                self._end(redis, id, jobs_pb2.JOB_STATUS_FINISHED)

        self._redis.transaction(write, self._unsolved(id))

    def lease(self, id: str, number: int) -> str:
        """The key through which a worker holds a chunk, and hands it back."""
        return f"{self._prefix}:lease:{id}:{number}"

    def _results(self, job: Job, after: int) -> Iterator[Result]:
        """Up to the first gap that may yet be filled."""
        for number in range(after // CHUNK_SIZE, math.ceil(job.total / CHUNK_SIZE)):
            if solved := self._redis.hget(self._job(job.id), f"solved:{number}"):
                results = (item.result for item in Chunk.FromString(solved).items)
                yield from (result for result in results if result.number > after)
            elif job.status == jobs_pb2.JOB_STATUS_RUNNING:
                return

    def _end(self, redis: Any, id: str, status: int) -> None:
        redis.delete(self._unsolved(id))
        redis.hdel(self._running, id)
        redis.hset(self._job(id), "status", status)
        redis.expire(self._job(id), KEPT_SECONDS)
        owner, total = self._redis.hmget(self._job(id), "owner", "total")
        if owner:
            self.quota.count(redis, id, owner.decode(), int(total), KEPT_SECONDS)

    def _job(self, id: str) -> str:
        return f"{self._prefix}:job:{id}"

    def _unsolved(self, id: str) -> str:
        return f"{self._prefix}:unsolved:{id}"
