"""Designs that take too long to find when a tournament starts. `scripts/find_designs.py` writes them.

A line of `designs.txt` holds a shape (players, games, tables), a symmetry and its base tables, in which each
letter is a player. "7 4 7 7x1 abce" is a difference family: the table 0, 1, 2, 4 and its shifts modulo 7.
"""

from functools import cache
from pathlib import Path
from string import ascii_letters
from typing import NamedTuple

from roundhouse_tournaments.pairing.schedules.shapes import Design, Shape

FILE = Path(__file__).with_name("designs.txt")


class Symmetry(NamedTuple):
    """The product of two cyclic groups. It shifts each run of `order` players, and fixes any left over."""

    first: int
    second: int

    @property
    def order(self) -> int:
        return self.first * self.second

    def shifts(self, players: int) -> list[list[int]]:
        """For each element of the group, where it takes each player."""
        moved = players - players % self.order
        return [
            [self._shifted(player, by) if player < moved else player for player in range(players)]
            for by in range(self.order)
        ]

    def _shifted(self, player: int, by: int) -> int:
        row = (player // self.first + by // self.first) % self.second
        return player - player % self.order + row * self.first + (player + by) % self.first


class BaseTables(NamedTuple):
    symmetry: Symmetry
    tables: Design

    def developed(self, players: int) -> Design:
        shifts = self.symmetry.shifts(players)
        return [[shift[player] for player in table] for shift in shifts for table in self.tables]


def catalogued(shape: Shape) -> Design | None:
    base = base_tables(shape)
    return base.developed(shape.players) if base else None


def base_tables(shape: Shape) -> BaseTables | None:
    if shape not in lines():
        return None
    symmetry, *tables = lines()[shape].split()
    return BaseTables(
        Symmetry(*map(int, symmetry.split("x"))), [list(map(ascii_letters.index, table)) for table in tables]
    )


@cache
def lines() -> dict[Shape, str]:
    rows = (line.split(maxsplit=3) for line in FILE.read_text("ascii").splitlines())
    return {Shape(int(players), int(games), int(tables)): rest for players, games, tables, rest in rows}


def line(shape: Shape, base: BaseTables) -> str:
    tables = ("".join(ascii_letters[player] for player in sorted(table)) for table in base.tables)
    return " ".join([*map(str, shape), "x".join(map(str, base.symmetry)), *tables])
