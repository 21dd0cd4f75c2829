"""Who has met whom, and who has had which seat, at earlier tables."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations

Lineup = tuple[str, ...]
"""The ids of a table's entrants, in seat order."""


class History:
    def __init__(self, tables: Iterable[Lineup]) -> None:
        self._met: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._seats: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        for table in tables:
            self.add(table)

    def add(self, table: Lineup) -> None:
        for seat, entrant in enumerate(table):
            self._seats[entrant].append((seat, len(table)))
        for entrant, opponent in permutations(table, 2):
            met = self._met[entrant]
            met[opponent] = met.get(opponent, 0) + 1

    def meetings(self, entrant: str, others: Iterable[str]) -> int:
        """How many times the entrant has met any of these."""
        met = self._met[entrant]
        return sum([met[other] for other in others if other in met])

    def met_by(self, entrants: Iterable[str]) -> dict[str, int]:
        """Everybody whom any of these has met, and how many times in all."""
        total: dict[str, int] = {}
        for entrant in entrants:
            for opponent, times in self._met[entrant].items():
                total[opponent] = total.get(opponent, 0) + times
        return total

    def seats(self, entrant: str) -> list[tuple[int, int]]:
        """Each seat that the entrant has had, from 0, with the size of its table."""
        return self._seats[entrant]
