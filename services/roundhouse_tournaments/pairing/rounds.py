"""The tables of a Swiss round, of a league or heats, of semifinals and of a final."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import cycle, islice
from math import ceil
from typing import SupportsFloat, TypeVar, TypeVarTuple

from roundhouse_tournaments.pairing.draw import Draw, EffortExceeded
from roundhouse_tournaments.pairing.history import History, Lineup
from roundhouse_tournaments.pairing.offloading import offloaded
from roundhouse_tournaments.pairing.seats import rotate_seats
from roundhouse_tournaments.pairing.sizes import TableSize

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MAX_INLINE_SEATS = 200


def pair_round(
    points: Mapping[str, SupportsFloat], earlier: Iterable[Lineup], size: TableSize, seed: int | str
) -> list[Lineup]:
    """Seat every entrant in `points`, leaders first. Rematches are avoided before scores are grouped.

    `earlier` holds every table so far, and may name people who have left. For a heat, which ignores scores,
    give everyone 0. Refuses a field too small for one table.
    """
    scores = {entrant: float(score) for entrant, score in points.items()}
    tables = list(earlier)
    return _paired(len(scores) + sum(map(len, tables)), _round, scores, tables, size, seed)


def pair_league(entrants: Iterable[str], rounds: int, size: TableSize, seed: int | str) -> list[list[Lineup]]:
    """Pair every round at once, so that all games can start together."""
    field = list(entrants)
    return _paired(len(field) * rounds, _league, field, rounds, size, seed)


def pair_semifinals(ranked: Sequence[str], tables: int, size: TableSize) -> list[Lineup]:
    """Seed the best in a snake (1, 4, 5, 8 and 2, 3, 6, 7). They take their seats in order of rank.

    A small field gets no more tables than it needs, and those may be smaller. There are no semifinals if the
    field fits one table or cannot make two.
    """
    tables = min(tables, ceil(len(ranked) / size.wanted), len(ranked) // size.fewest)
    if tables < 2:
        return []
    lineups: list[list[str]] = [[] for _ in range(tables)]
    for entrant, lineup in zip(ranked[: tables * size.wanted], cycle(lineups + lineups[::-1]), strict=False):
        lineup.append(entrant)
    return [tuple(lineup) for lineup in lineups]


def pair_final(ranked: Sequence[str], size: TableSize) -> Lineup:
    """One table of the best, who take their seats in order of rank."""
    [seats] = size.split(min(len(ranked), size.wanted))
    return tuple(ranked[:seats])


def _paired(seats: int, pair: Callable[[bool, *Arguments], T], *arguments: *Arguments) -> T:
    """Pair in this process if that takes milliseconds, which is less than starting another process."""
    if seats <= MAX_INLINE_SEATS:
        with suppress(EffortExceeded):
            return pair(True, *arguments)
    return offloaded(pair, False, *arguments)


def _round(
    quick: bool, points: dict[str, float], earlier: list[Lineup], size: TableSize, seed: int | str
) -> list[Lineup]:
    return _pair(points, History(earlier), size, random.Random(seed), quick)


def _league(
    quick: bool, entrants: list[str], rounds: int, size: TableSize, seed: int | str
) -> list[list[Lineup]]:
    level = dict.fromkeys(entrants, 0.0)
    history, chance = History([]), random.Random(seed)
    schedule = []
    for _ in range(rounds):
        schedule.append(_pair(level, history, size, chance, quick))
        for table in schedule[-1]:
            history.add(table)
    return schedule


def _pair(
    points: dict[str, float], history: History, size: TableSize, chance: random.Random, quick: bool
) -> list[Lineup]:
    by_lot = chance.sample(sorted(points), len(points))
    queue = iter(sorted(by_lot, key=lambda entrant: -points[entrant]))
    draw = Draw([list(islice(queue, seats)) for seats in size.split(len(points))], points, history)
    draw.avoid_rematches(chance, quick)
    draw.group_by_score()
    leaders_first = sorted(draw.tables, key=lambda table: -max(points[entrant] for entrant in table))
    return [rotate_seats(table, history, chance) for table in leaders_first]
