"""What a finish at one table is worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache


@dataclass(frozen=True)
class Finish:
    entrant: str
    place: int
    """From 1. Equal places are a tie."""
    score: int
    """The game's own measure, such as net worth."""
    forfeited: bool = False
    """The entrant never came or did not play to the end, and earns nothing from this table."""

    @property
    def credited_score(self) -> int:
        return 0 if self.forfeited else max(self.score, 0)


Finishes = Sequence[Finish]
"""One table's finishes, in any order."""


@dataclass(frozen=True)
class ByPlace:
    """Points for first place, second and so on. Those who tie share their places' points equally."""

    scale: tuple[float, ...] = (5, 3, 2, 1)

    def award(self, result: Finishes) -> list[Fraction]:
        """Points for each finish, in the order given."""
        scale = _stretched(self.scale, len(result))
        places = sorted(finish.place for finish in result)

        def shared(place: int) -> Fraction:
            first, tied = places.index(place), places.count(place)
            return sum(scale[first : first + tied], Fraction()) / tied

        return [Fraction() if finish.forfeited else shared(finish.place) for finish in result]


@dataclass(frozen=True)
class ByShare:
    """A percentage of the table's total score, scaled as if the table had `table_size` seats."""

    table_size: int = 4

    def award(self, result: Finishes) -> list[Fraction]:
        """Points for each finish, in the order given."""
        scores = [max(finish.score, 0) for finish in result]
        if not any(scores):
            scores = [1] * len(result)
        point = Fraction(100 * len(result), self.table_size * sum(scores))
        return [
            Fraction() if finish.forfeited else score * point
            for finish, score in zip(result, scores, strict=True)
        ]


@dataclass(frozen=True)
class ByShareOfWinner:
    """A percentage of the score of the table's winner."""

    def award(self, result: Finishes) -> list[Fraction]:
        """Points for each finish, in the order given."""
        return [share_of_winner(finish, result) for finish in result]


Points = ByPlace | ByShare | ByShareOfWinner


def share_of_winner(own: Finish, result: Finishes) -> Fraction:
    """A percentage. It stops at 100, since a title's winner need not have the highest score."""
    first = winners(result)
    if own in first:
        return Fraction(100)
    best = max((winner.credited_score for winner in first), default=0)
    return Fraction(100 * min(own.credited_score, best), best) if best else Fraction()


def winners(result: Finishes) -> list[Finish]:
    first = min(finish.place for finish in result)
    return [finish for finish in result if finish.place == first and not finish.forfeited]


@lru_cache(maxsize=256)
def _stretched(scale: tuple[float, ...], seats: int) -> tuple[Fraction, ...]:
    """The scale for a table of any size, with the same points for the average seat.

    Third of five covers the middle fifth of a table, so it earns the mean of the scale's middle fifth.
    """
    slices = [Fraction(str(points)) for points in scale for _ in range(seats)]
    width = len(scale)
    return tuple(sum(slices[at : at + width], Fraction()) / width for at in range(0, len(slices), width))
