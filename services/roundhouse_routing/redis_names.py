"""The route service's Celery queues and Redis keys. Operations also uses the live queue and the cache."""

LIVE_QUEUE = "routing"
ANALYSIS_QUEUE = "routing-analysis"
JOBS_QUEUE = "routing-jobs"

ANSWER_CACHE = "runs"
"""Proven answers are at `PREFIX:runs:DIGEST`."""


class JobKeys:
    """All share one hash tag, so that a transaction can span them on a Cluster."""

    def __init__(self, prefix: str) -> None:
        self._prefix = f"{prefix}:{{jobs}}"
        self.running = f"{self._prefix}:running"
        """A hash of each running job's owner."""
        self.stored = f"{self._prefix}:kept"
        """A sorted set of `ID POSITIONS OWNER` for every job, scored by the time at which it expires."""

    def job(self, id: str) -> str:
        """A hash of the job's owner, progress and solved chunks."""
        return f"{self._prefix}:job:{id}"

    def unsolved(self, id: str) -> str:
        """A hash of the chunks that have no results yet, by number."""
        return f"{self._prefix}:unsolved:{id}"

    def lease(self, id: str, chunk: int) -> str:
        """Empty while a worker holds the chunk, and then the solved chunk."""
        return f"{self._prefix}:lease:{id}:{chunk}"
