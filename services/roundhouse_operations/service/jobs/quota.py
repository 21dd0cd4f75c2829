"""How many jobs, and how many positions in them, Redis holds for one player and for all."""

import math
from typing import Any, NamedTuple

from roundhouse_kernel.errors import TooOften, Unavailable

RETRY_SECONDS = 5
RUNNING_A_PLAYER = 4
RUNNING_IN_ALL = 64


class Room(NamedTuple):
    jobs: int
    positions: int


KEPT_A_PLAYER = Room(jobs=200, positions=200_000)
KEPT_IN_ALL = Room(jobs=5000, positions=1_000_000)
"""Running or ended: results take memory until they expire."""


class Quota:
    """A sorted set has each kept job, scored by the time at which it expires."""

    def __init__(self, redis: Any, running: str, kept: str) -> None:
        self._redis = redis
        self._running = running
        self._kept = kept

    def require_room(self, player: str, positions: int) -> None:
        owners = self._redis.hvals(self._running)
        if owners.count(player.encode()) >= RUNNING_A_PLAYER:
            raise TooOften(
                "too_many_jobs",
                "You have {most} jobs running. Cancel one, or try again in {seconds} s.",
                most=RUNNING_A_PLAYER,
                seconds=RETRY_SECONDS,
            )
        now = self._now()
        members = self._redis.zrangebyscore(self._kept, now, "+inf", withscores=True)
        kept = [(*member.decode().split(" ", 2), end) for member, end in members]
        own = [(int(size), end) for _, size, owner, end in kept if owner == player]
        if ends := _in_the_way(own, positions, KEPT_A_PLAYER):
            raise TooOften(
                "too_many_kept_jobs",
                "The server keeps {jobs} jobs or {positions} positions for you at most. "
                "Try again in {seconds} s, when older results have expired.",
                jobs=KEPT_A_PLAYER.jobs,
                positions=KEPT_A_PLAYER.positions,
                seconds=max(1, math.ceil(ends[-1] - now)),
            )
        everyone = [(int(size), end) for _, size, _, end in kept]
        if len(owners) >= RUNNING_IN_ALL or _in_the_way(everyone, positions, KEPT_IN_ALL):
            raise Unavailable("jobs_full", "The server holds as many jobs as it takes. Try again later.")

    def count(self, transaction: Any, id: str, player: str, positions: int, seconds: int) -> None:
        """The job counts for this long from now, whatever was said of it before."""
        now = self._now()
        transaction.zremrangebyscore(self._kept, "-inf", now)
        transaction.zadd(self._kept, {f"{id} {positions} {player}": now + seconds})

    def _now(self) -> int:
        return int(self._redis.time()[0])


def _in_the_way(kept: list[tuple[int, float]], positions: int, room: Room) -> list[float]:
    """The ends of the oldest jobs, which must expire before a new one of this size fits."""
    positions += sum(size for size, _ in kept)
    ends: list[float] = []
    for size, end in kept:
        if len(kept) - len(ends) < room.jobs and positions <= room.positions:
            break
        positions -= size
        ends.append(end)
    return ends
