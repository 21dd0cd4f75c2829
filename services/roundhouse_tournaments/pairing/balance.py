"""Measures how even a group's schedule is."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple


class Evenness(NamedTuple):
    size: int
    """The number of entrants."""
    tables: int
    smallest_table: int
    largest_table: int
    fewest_meetings: int
    most_meetings: int
    most_in_one_seat: int
    perfect: bool
    """Tables are alike in size, all pairs meet equally often, and everybody has each seat equally often."""


def evenness(tables: Iterable[Sequence[Hashable]]) -> Evenness:
    """Measure all the tables of one group. Its entrants are those who sit at any of them."""
    numbers: dict[Hashable, int] = {}
    lineups = [[numbers.setdefault(entrant, len(numbers)) for entrant in table] for table in tables]
    sizes = {len(lineup) for lineup in lineups} or {0}
    met = Counter(pair for lineup in lineups for pair in combinations(sorted(lineup), 2))
    sat = Counter(seat for lineup in lineups for seat in enumerate(lineup))
    fewest = min(met.values(), default=0) if len(met) == comb(len(numbers), 2) else 0
    most, in_one_seat = max(met.values(), default=0), max(sat.values(), default=0)
    # Only with full tables and equal shares can the most in one seat be the mean.
    perfect = len(sizes) == 1 and fewest == most > 0 and in_one_seat * len(numbers) == len(lineups)
    return Evenness(len(numbers), len(lineups), min(sizes), max(sizes), fewest, most, in_one_seat, perfect)
