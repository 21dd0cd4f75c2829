"""The order of play at one table."""

import random
from collections.abc import Sequence

from roundhouse_tournaments.pairing.history import History, Lineup

REPEATED_SEAT = 1000
"""Outweighs any imbalance between early and late seats."""


def rotate_seats(entrants: Sequence[str], history: History, chance: random.Random) -> Lineup:
    """Minimise repeated seats, then give early seats to those who sat late. Ties are broken by lot."""
    size = len(entrants)
    drawn = chance.sample(entrants, size)
    costs = [_costs(history.seats(entrant), size) for entrant in drawn]
    return tuple(entrant for _, entrant in sorted(zip(_cheapest_seats(costs), drawn, strict=True)))


def _cheapest_seats(costs: list[list[float]]) -> tuple[int, ...]:
    """Solve the assignment problem, by dynamic programming over a bit mask of the seats taken."""
    ways: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for row in costs:
        longer: dict[int, tuple[float, tuple[int, ...]]] = {}
        for taken, (so_far, seats) in ways.items():
            for seat, cost in enumerate(row):
                filled = taken | 1 << seat
                if filled != taken and (filled not in longer or so_far + cost < longer[filled][0]):
                    longer[filled] = so_far + cost, (*seats, seat)
        ways = longer
    [(_, seats)] = ways.values()
    return seats


def _costs(earlier: list[tuple[int, int]], size: int) -> list[float]:
    had = [seat for seat, _ in earlier]
    lateness = sum(_lateness(seat, of) for seat, of in earlier)
    return [REPEATED_SEAT * had.count(seat) + lateness * _lateness(seat, size) for seat in range(size)]


def _lateness(seat: int, size: int) -> float:
    """Below 0 in the first half of the table, and above it in the second."""
    return (seat + 0.5) / size - 0.5
