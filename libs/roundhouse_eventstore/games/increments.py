"""The time that seats have earned in play, kept so that an undo can take it back."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class TimeGain:
    """Time that a seat gained. Gains form a linked list, newest first, so adding one takes constant time."""

    version: int
    seat: int
    seconds: float
    left_before: float
    timed: bool
    """Whether a move on a running clock earned the time."""
    earlier: "TimeGain | None"


def after_version(gain: TimeGain | None, version: int) -> Iterator[TimeGain]:
    while gain and gain.version > version:
        yield gain
        gain = gain.earlier


def up_to_version(gain: TimeGain | None, version: int) -> TimeGain | None:
    while gain and gain.version > version:
        gain = gain.earlier
    return gain
