"""The time that seats have earned in play, kept so that an undo can take it back."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Earning:
    """The head of a linked list, newest first, so that adding one costs the same in a long game."""

    version: int
    seat: int
    seconds: float
    left_before: float
    timed: bool
    """It was earned by a move on a running clock."""
    earlier: "Earning | None"


def after_version(earning: Earning | None, version: int) -> Iterator[Earning]:
    while earning and earning.version > version:
        yield earning
        earning = earning.earlier


def up_to_version(earning: Earning | None, version: int) -> Earning | None:
    while earning and earning.version > version:
        earning = earning.earlier
    return earning
