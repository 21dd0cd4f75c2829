"""The schedule of a group whose players are numbered from 0.

It is made in three steps, and none undoes an earlier one: who shares a table (a block design), the round of
each table, and the order of its seats.
"""

from functools import lru_cache

from roundhouse_tournaments.pairing.schedules.catalogue import catalogued
from roundhouse_tournaments.pairing.schedules.meetings import searched
from roundhouse_tournaments.pairing.schedules.seating import seated
from roundhouse_tournaments.pairing.schedules.shapes import Shape
from roundhouse_tournaments.pairing.schedules.spreading import rounds_of
from roundhouse_tournaments.pairing.sizes import TableSize

Schedule = tuple[tuple[tuple[int, ...], ...], ...]
"""Each round's tables, in seat order."""


def schedule(players: int, rounds: int, size: TableSize) -> Schedule:
    return _schedule(Shape(players, rounds, len(size.split_games(players, rounds))))


@lru_cache(maxsize=64)
def _schedule(shape: Shape) -> Schedule:
    tables = catalogued(shape) or searched(shape)
    placed = list(zip(rounds_of(tables, shape), seated(tables), strict=True))
    return tuple(tuple(table for at, table in placed if at == number) for number in range(shape.games))
