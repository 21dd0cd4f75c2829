"""The order of play at one table."""

import random
from collections.abc import Sequence
from itertools import permutations

from roundhouse_tournaments.pairing.history import History, Table

REPEATED_SEAT = 1000
"""Outweighs any imbalance between early and late seats."""


def rotate_seats(entrants: Sequence[str], history: History, chance: random.Random) -> Table:
    """Repeat as few seats as can be, then seat early those who have sat late. Lots settle the rest."""
    size = len(entrants)
    drawn = chance.sample(entrants, size)
    costs = [_costs(history.seats(entrant), size) for entrant in drawn]
    seats = min(
        permutations(range(size)), key=lambda seats: sum(costs[who][seat] for who, seat in enumerate(seats))
    )
    return tuple(entrant for _, entrant in sorted(zip(seats, drawn, strict=True)))


def _costs(earlier: list[tuple[int, int]], size: int) -> list[float]:
    had = [seat for seat, _ in earlier]
    lateness = sum(_lateness(seat, of) for seat, of in earlier)
    return [REPEATED_SEAT * had.count(seat) + lateness * _lateness(seat, size) for seat in range(size)]


def _lateness(seat: int, size: int) -> float:
    """Below 0 in the first half of the table, and above it in the second."""
    return (seat + 0.5) / size - 0.5
