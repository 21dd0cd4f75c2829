"""Improves a round's tables by swapping entrants.

No known method finds the fewest rematches quickly in every case, so this is a local search. Each step looks
only at nearby tables, which keeps the cost in proportion to the field.
"""

import random
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from roundhouse_tournaments.pairing.history import History

MAX_DISTANCE = 40
"""How many tables up or down an entrant may move to avoid a rematch."""
REGROUPING_DISTANCE = 2
REGROUPING_PASSES = 3
MAX_EFFORT = 40_000
"""How many swaps the random walk may evaluate, once no single swap helps."""
QUICK_EFFORT = 400
WORSE_SWAP_CHANCE = 0.15
"""The chance that the random walk accepts a swap that makes things worse."""


class EffortExceeded(Exception):
    """The search needs more effort than a quick pairing allows."""


class Chair(NamedTuple):
    table: int
    seat: int


class Draw:
    """A round's tables, ordered from the top of the standings down."""

    def __init__(self, tables: list[list[str]], points: Mapping[str, float], history: History) -> None:
        self.tables = tables
        self._points = points
        self._history = history
        self._rematches: dict[str, int] = {}
        """Each entrant's earlier meetings with those at their present table."""
        self._count_rematches(tables)

    def avoid_rematches(self, chance: random.Random, quick: bool) -> None:
        while sum(self._move_away(chair) for chair in self._clashes()):
            pass
        if len(self.tables) > 1:
            self._random_walk(chance, quick)

    def group_by_score(self) -> None:
        """Seat similar scores together wherever that adds no rematch."""
        for _ in range(REGROUPING_PASSES):
            if not sum(self._regroup(table) for table in range(len(self.tables))):
                return

    def _move_away(self, chair: Chair) -> bool:
        """Swap with an entrant at the nearest table where that removes a rematch."""
        for table, added in self._swaps(chair):
            if min(added) < 0:
                helpful = [Chair(table, seat) for seat, each in enumerate(added) if each < 0]
                self._swap(chair, min(helpful, key=lambda other: self._cost(chair, other)))
                return True
        return False

    def _random_walk(self, chance: random.Random, quick: bool) -> None:
        """Escape a local minimum by a random walk of swaps, and keep the best tables seen."""
        best, excess, effort = self._copy(), 0, 0
        while effort < MAX_EFFORT and (clashes := list(self._clashes())):
            if quick and effort > QUICK_EFFORT:
                raise EffortExceeded
            chair = chance.choice(clashes)
            swaps = dict(self._swaps(chair))
            added = min(map(min, swaps.values()))
            other = chance.choice(
                [
                    Chair(table, seat)
                    for table, row in swaps.items()
                    if added in row
                    for seat, each in enumerate(row)
                    if each == added
                ]
            )
            if added <= 0 or chance.random() < WORSE_SWAP_CHANCE:
                self._swap(chair, other)
                excess += added
            if excess < 0:
                best, excess = self._copy(), 0
            effort += len(self._points)
        self.tables = best
        self._count_rematches(best)

    def _swaps(self, chair: Chair) -> Iterator[tuple[int, list[int]]]:
        """For each nearby table, nearest first, yield the rematches that a swap with each seat would add."""
        entrant, opponents = self._entrant_and_opponents(chair)
        met, met_here = self._history.met_by([entrant]).get, self._history.met_by(opponents).get
        rematches = self._rematches
        for number in self._near(chair.table):
            table = self.tables[number]
            moving = sum(filter(None, map(met, table))) - rematches[entrant]
            yield number, [moving - met(other, 0) + met_here(other, 0) - rematches[other] for other in table]

    def _regroup(self, table: int) -> int:
        swaps = 0
        for below in range(table + 1, min(table + 1 + REGROUPING_DISTANCE, len(self.tables))):
            if len({self._points[entrant] for entrant in self.tables[table] + self.tables[below]}) == 1:
                continue
            for chair in self._chairs(table):
                for other in self._chairs(below):
                    if self._added_spread(chair, other) < 0 and self._added_rematches(chair, other) <= 0:
                        self._swap(chair, other)
                        swaps += 1
        return swaps

    def _cost(self, one: Chair, other: Chair) -> tuple[int, float]:
        return self._added_rematches(one, other), self._added_spread(one, other)

    def _added_rematches(self, one: Chair, other: Chair) -> int:
        (first, here), (second, there) = self._entrant_and_opponents(one), self._entrant_and_opponents(other)
        met = self._history.meetings
        return met(first, there) + met(second, here) - self._rematches[first] - self._rematches[second]

    def _added_spread(self, one: Chair, other: Chair) -> float:
        """The change in the squared differences of points between opponents."""
        (first, here), (second, there) = self._entrant_and_opponents(one), self._entrant_and_opponents(other)
        gaps = self._gaps
        return round(gaps(first, there) + gaps(second, here) - gaps(first, here) - gaps(second, there), 9)

    def _gaps(self, entrant: str, opponents: list[str]) -> float:
        own = self._points[entrant]
        return sum([(own - self._points[opponent]) ** 2 for opponent in opponents])

    def _clashes(self) -> Iterator[Chair]:
        for number, table in enumerate(self.tables):
            for seat, entrant in enumerate(table):
                if self._rematches[entrant]:
                    yield Chair(number, seat)

    def _near(self, table: int) -> Iterator[int]:
        for distance in range(1, min(MAX_DISTANCE + 1, len(self.tables))):
            yield from (near for near in (table + distance, table - distance) if 0 <= near < len(self.tables))

    def _chairs(self, table: int) -> list[Chair]:
        return [Chair(table, seat) for seat in range(len(self.tables[table]))]

    def _entrant_and_opponents(self, chair: Chair) -> tuple[str, list[str]]:
        table = self.tables[chair.table]
        return table[chair.seat], table[: chair.seat] + table[chair.seat + 1 :]

    def _swap(self, one: Chair, other: Chair) -> None:
        here, there = self.tables[one.table], self.tables[other.table]
        here[one.seat], there[other.seat] = there[other.seat], here[one.seat]
        self._count_rematches([here, there])

    def _count_rematches(self, tables: list[list[str]]) -> None:
        for table in tables:
            for entrant in table:
                self._rematches[entrant] = self._history.meetings(entrant, table)

    def _copy(self) -> list[list[str]]:
        return [list(table) for table in self.tables]
