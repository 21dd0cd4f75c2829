"""How many jobs, and how many positions in them, are stored for one player and for all."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from roundhouse_kernel.errors import TooOften, Unavailable
from roundhouse_kernel.messages import Refusal

RETRY_SECONDS = 5
MAX_RUNNING_PER_PLAYER = 4
MAX_RUNNING = 64


class JobLimit(NamedTuple):
    jobs: int
    positions: int


# These count ended jobs too, since results take memory until they expire.
MAX_STORED_PER_PLAYER = JobLimit(jobs=200, positions=200_000)
MAX_STORED = JobLimit(jobs=5000, positions=1_000_000)


BYTES_PER_POSITION = 2 * 2**10
"""Graphs and their answers have no typical size, so a job also counts by its bytes."""


class StoredJob(NamedTuple):
    owner: str
    positions: int
    expires_in: float


def positions_counted(entries: int, size: int) -> int:
    """`size` is that of a running job's file, or of an ended job's results."""
    return max(entries, math.ceil(size / BYTES_PER_POSITION))


def require_small_answer(answer_size: int, entry_size: int) -> None:
    """Trains may share stops, so an answer could be many times as large as what the quota has counted."""
    if answer_size > entry_size + BYTES_PER_POSITION:
        raise Refusal(
            "answer_too_large", "this has too long an answer for a job. Ask for it in a call of its own."
        )


def require_room(player: str, positions: int, running: Sequence[str], stored: Sequence[StoredJob]) -> None:
    """`running` has the owner of each running job. `stored` is in order of expiry."""
    if running.count(player) >= MAX_RUNNING_PER_PLAYER:
        raise TooOften(
            "too_many_jobs",
            "You have {most} jobs running. Cancel one, or try again in {seconds} s.",
            most=MAX_RUNNING_PER_PLAYER,
            seconds=RETRY_SECONDS,
        )
    own = [job for job in stored if job.owner == player]
    if blocking := _must_expire(own, positions, MAX_STORED_PER_PLAYER):
        raise TooOften(
            "too_many_kept_jobs",
            "The server keeps {jobs} jobs or {positions} positions for you at most. "
            "Try again in {seconds} s, when older results have expired.",
            jobs=MAX_STORED_PER_PLAYER.jobs,
            positions=MAX_STORED_PER_PLAYER.positions,
            seconds=max(1, math.ceil(blocking[-1].expires_in)),
        )
    if len(running) >= MAX_RUNNING or _must_expire(stored, positions, MAX_STORED):
        raise Unavailable("jobs_full", "The server holds as many jobs as it takes. Try again later.")


def _must_expire(stored: Sequence[StoredJob], positions: int, limit: JobLimit) -> Sequence[StoredJob]:
    """The oldest jobs, which must expire before a new one of this size fits."""
    positions += sum(job.positions for job in stored)
    for count, job in enumerate(stored):
        if len(stored) - count < limit.jobs and positions <= limit.positions:
            return stored[:count]
        positions -= job.positions
    return stored
