"""The route service's Celery queues and Redis keys. Operations also uses the live queue and the cache."""

from typing import NamedTuple

LIVE_QUEUE = "routing"
ANALYSIS_QUEUE = "routing-analysis"
JOBS_QUEUE = "routing-jobs"

ANSWER_CACHE = "runs"
"""Proven answers are at `PREFIX:runs:DIGEST`."""


class JobKeys(NamedTuple):
    """All share one hash tag, so that a transaction can span them on a Cluster."""

    prefix: str

    @property
    def running(self) -> str:
        """A hash of each running job's owner."""
        return self._key("running")

    @property
    def stored(self) -> str:
        """A sorted set of `ID POSITIONS OWNER` for every job, scored by the time at which it expires."""
        return self._key("kept")

    def job(self, id: str) -> str:
        """A hash of the job's owner, progress and solved chunks."""
        return self._key(f"job:{id}")

    def unsolved(self, id: str) -> str:
        """A hash of the chunks that have no results yet, by number."""
        return self._key(f"unsolved:{id}")

    def lease(self, id: str, chunk: int) -> str:
        """Empty while a worker holds the chunk, and then the solved chunk."""
        return self._key(f"lease:{id}:{chunk}")

    def _key(self, name: str) -> str:
        return f"{self.prefix}:{{jobs}}:{name}"
