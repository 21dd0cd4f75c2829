"""The numbers that decide a group's design."""

from math import comb
from typing import NamedTuple

from roundhouse_tournaments.pairing.sizes import evenly

Design = list[list[int]]
"""The players at each table, whatever its round and its order of seats."""


class Shape(NamedTuple):
    players: int
    games: int
    """Each player's, which is also the number of rounds."""
    tables: int

    @property
    def sizes(self) -> list[int]:
        """The tables' sizes, smallest first."""
        return evenly(self.players * self.games, self.tables)

    @property
    def meetings(self) -> tuple[int, int]:
        """The mean number of times that two players meet, rounded down and up."""
        total, pairs = sum(size * (size - 1) for size in self.sizes), self.players * (self.players - 1)
        return total // pairs, -(-total // pairs)

    @property
    def resolvable(self) -> bool:
        """Whether the numbers allow everybody exactly one game in each round."""
        return self.tables % self.games == 0

    @property
    def cannot_be_even(self) -> bool:
        """Whether counting proves that some two pairs' meetings must differ by two or more.

        Two players at the same two tables can be counted by the pair of players or by the pair of tables.
        Even meetings fix that count, and too few tables overlap so much that it must be higher.
        """
        by_players = _fewest_pairs(sum(comb(size, 2) for size in self.sizes), comb(self.players, 2))
        by_tables = _fewest_pairs(self.players * comb(self.games, 2), comb(self.tables, 2))
        return by_tables > by_players


def _fewest_pairs(items: int, boxes: int) -> int:
    """How few pairs of items can share a box."""
    return sum(comb(size, 2) for size in evenly(items, boxes)) if boxes else 0
