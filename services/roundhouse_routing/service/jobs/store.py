"""Jobs as Redis keeps them. Each change is one transaction, so any process may stop at any time."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from roundhouse_eventstore.streams.receipts import Receipt
from roundhouse_kernel.errors import NotFound
from roundhouse_proto.routes.v1 import jobs_pb2
from roundhouse_proto.routes.v1.jobs_pb2 import Chunk, Job, Page, Result
from roundhouse_routing.redis_names import JobKeys
from roundhouse_routing.rules import quota
from roundhouse_routing.rules.chunks import CHUNK_SIZE, SplitFile
from roundhouse_runtime.redis.blocking import BlockingRedisClient
from roundhouse_runtime.telemetry.request_context import current_context

MAX_RUNNING_SECONDS = 24 * 3600
RESULTS_TTL_SECONDS = 3600
PAGE_BYTES = 2**20


class JobStore:
    """Every method blocks, and raises Redis's own errors."""

    def __init__(self, redis: BlockingRedisClient, prefix: str) -> None:
        self._redis: Any = redis
        self.keys = JobKeys(prefix)

    def require_room(self, player: str, positions: int) -> None:
        running = [owner.decode() for owner in self._redis.hvals(self.keys.running)]
        now, stored = self._redis.time()[0], []
        for member, expiry in self._redis.zrangebyscore(self.keys.stored, now, "+inf", withscores=True):
            _, size, owner = member.decode().split(" ", 2)
            stored.append(quota.StoredJob(owner, int(size), expiry - now))
        quota.require_room(player, positions, running, stored)

    def is_repeat(self, id: str, receipt: Receipt | None) -> bool:
        """Whether this request has made its job already. Refuses a reused key."""
        if receipt is None or (known := self._redis.hget(self.keys.job(id), "fingerprint")) is None:
            return False
        receipt.require_same(known.decode())
        return True

    def create(self, id: str, player: str, file: SplitFile, receipt: Receipt | None) -> None:
        *starts, total = accumulate((len(chunk.items) for chunk in file.chunks), initial=0)
        counted = quota.positions_counted(total, file.size)
        fields = {
            "owner": player,
            "fingerprint": receipt.fingerprint if receipt else "",
            "status": jobs_pb2.JOB_STATUS_RUNNING,
            "total": total,
            "starts": " ".join(map(str, starts)),
            "counted": counted,
            "cause": current_context(),
        }
        unsolved = {number: chunk.SerializeToString() for number, chunk in enumerate(file.chunks)}

        def write(redis: Any) -> None:
            if self.is_repeat(id, receipt):
                return
            self.require_room(player, counted)
            redis.multi()
            for key, mapping in (self.keys.job(id), fields), (self.keys.unsolved(id), unsolved):
                redis.hset(key, mapping=mapping)
                redis.expire(key, MAX_RUNNING_SECONDS)
            redis.hset(self.keys.running, id, player)
            self._count_in_quota(redis, id, player, counted, MAX_RUNNING_SECONDS)

        self._redis.transaction(write, self.keys.running)

    def job(self, id: str, player: str) -> Job:
        with self._redis.master_of(self.keys.running).pipeline() as redis:
            redis.hmget(self.keys.job(id), "owner", "status", "total", "done", "failed")
            redis.ttl(self.keys.job(id))
            (owner, *numbers), ttl = redis.execute()
        if owner != player.encode():
            raise NotFound("unknown_job", "You have no such job. Results are kept for an hour.")
        status, total, done, failed = (int(number or 0) for number in numbers)
        status = jobs_pb2.JobStatus.ValueType(status)
        return Job(id=id, status=status, total=total, done=done, failed=failed, expires_in=ttl)

    def page(self, job: Job, after: int, limit: int) -> Page:
        page = Page(has_more=job.status == jobs_pb2.JOB_STATUS_RUNNING)
        size = 0
        for result in self._results(job, after):
            if len(page.results) == limit or size >= PAGE_BYTES:
                page.has_more = True
                break
            page.results.append(result)
            size += result.ByteSize()
        return page

    def cancel(self, id: str) -> None:
        """Also revokes the job's leases, so each worker stops after its current position."""
        leases = [self.keys.lease(id, number) for number in self.unsolved(id)]

        def write(redis: Any) -> None:
            if redis.exists(self.keys.unsolved(id)):
                redis.multi()
                self._end(redis, id, jobs_pb2.JOB_STATUS_CANCELLED)

        self._redis.transaction(write, self.keys.unsolved(id))
        if leases:
            self._redis.delete(*leases)

    def running(self) -> list[str]:
        return [id.decode() for id in self._redis.hkeys(self.keys.running)]

    def unsolved(self, id: str) -> list[int]:
        """The numbers of the chunks, in order. An expired job is dropped from the running ones here."""
        if numbers := self._redis.hkeys(self.keys.unsolved(id)):
            return sorted(map(int, numbers))
        self._redis.hdel(self.keys.running, id)
        return []

    def chunk(self, id: str, number: int) -> bytes | None:
        """The serialised chunk, if it is still unsolved."""
        chunk: bytes | None = self._redis.hget(self.keys.unsolved(id), number)
        return chunk

    def request_context(self, id: str) -> str:
        """The id and trace of the request that made the job, for whichever dispatcher sends its chunks."""
        stored: bytes = self._redis.hget(self.keys.job(id), "cause") or b""
        return stored.decode()

    def save_results(self, id: str, number: int, solved: bytes) -> None:
        """Only the first results for a chunk count."""
        results = [item.result for item in Chunk.FromString(solved).items]

        def write(redis: Any) -> None:
            if not redis.hexists(self.keys.unsolved(id), number):
                return
            is_last = redis.hlen(self.keys.unsolved(id)) == 1
            redis.multi()
            redis.hdel(self.keys.unsolved(id), number)
            redis.hset(self.keys.job(id), f"solved:{number}", solved)
            redis.hincrby(self.keys.job(id), "done", len(results))
            redis.hincrby(self.keys.job(id), "failed", sum(result.HasField("error") for result in results))
            redis.hincrby(self.keys.job(id), "result_bytes", len(solved))
            if is_last:
                self._end(redis, id, jobs_pb2.JOB_STATUS_FINISHED, unsaved_bytes=len(solved))

        self._redis.transaction(write, self.keys.unsolved(id))

    def _results(self, job: Job, after: int) -> Iterator[Result]:
        """Stops at the first chunk that may yet be solved."""
        starts = self._chunk_starts(job)
        for number in range(bisect_right(starts, after) - 1, len(starts)):
            if solved := self._redis.hget(self.keys.job(job.id), f"solved:{number}"):
                results = (item.result for item in Chunk.FromString(solved).items)
                yield from (result for result in results if result.number > after)
            elif job.status == jobs_pb2.JOB_STATUS_RUNNING:
                return

    def _chunk_starts(self, job: Job) -> list[int]:
        """How many entries come before each chunk. A job that was stored without this has full chunks."""
        starts = self._redis.hget(self.keys.job(job.id), "starts")
        return list(map(int, starts.split()) if starts else range(0, job.total, CHUNK_SIZE))

    def _end(self, redis: Any, id: str, status: int, unsaved_bytes: int = 0) -> None:
        """`unsaved_bytes` are the results that this same transaction stores."""
        redis.delete(self.keys.unsolved(id))
        redis.hdel(self.keys.running, id)
        redis.hset(self.keys.job(id), "status", status)
        redis.expire(self.keys.job(id), RESULTS_TTL_SECONDS)
        owner, total, counted, size = self._redis.hmget(
            self.keys.job(id), "owner", "total", "counted", "result_bytes"
        )
        if owner:
            redis.zrem(self.keys.stored, _quota_member(id, int(counted or total), owner.decode()))
            positions = quota.positions_counted(int(total), int(size or 0) + unsaved_bytes)
            self._count_in_quota(redis, id, owner.decode(), positions, RESULTS_TTL_SECONDS)

    def _count_in_quota(self, transaction: Any, id: str, owner: str, positions: int, seconds: int) -> None:
        """The job counts for this long from now."""
        now = self._redis.time()[0]
        transaction.zremrangebyscore(self.keys.stored, "-inf", now)
        transaction.zadd(self.keys.stored, {_quota_member(id, positions, owner): now + seconds})


def _quota_member(id: str, positions: int, owner: str) -> str:
    return f"{id} {positions} {owner}"
