"""Improves the catalogue of group designs, for the shapes that the quick search at a start leaves uneven.

It tries unions of smaller designs, a longer tabu search, and simulated annealing of base tables under each
symmetry that fits. An entry is only ever replaced by a better one, so runs with other seeds add up.

Usage: python scripts/find_designs.py [--players 3 32] [--moves 300000] [--seed 0]
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations
from typing import NamedTuple

import numba
import numpy as np

from roundhouse_tournaments.pairing import TableSize
from roundhouse_tournaments.pairing.schedules import catalogue
from roundhouse_tournaments.pairing.schedules.catalogue import BaseTables, Symmetry
from roundhouse_tournaments.pairing.schedules.meetings import searched
from roundhouse_tournaments.pairing.schedules.shapes import Design, Shape
from roundhouse_tournaments.pairing.sizes import evenly

MOST_GAMES = 30
SIZES = [TableSize(wanted, fewest, 6) for wanted in range(3, 7) for fewest in (2, 3)]
NO_SYMMETRY = Symmetry(1, 1)
MOVES_PER_TABU_STEP = 500
HOT, COLD = 0.7, 0.22


class Unevenness(NamedTuple):
    range: int
    """Between the most and the fewest meetings."""
    unresolved: bool
    """The numbers allow everybody one game in each round, but the tables in their order do not."""
    squares: int


def unevenness(shape: Shape, tables: Design) -> Unevenness:
    counted = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    met = [counted[pair] for pair in combinations(range(shape.players), 2)]
    width = shape.tables // shape.games
    rounds = (set(chain(*tables[at : at + width])) for at in range(0, shape.tables, width))
    unresolved = shape.resolvable and any(len(players) < shape.players for players in rounds)
    return Unevenness(max(met) - min(met), unresolved, sum(times * times for times in met))


def shapes(players: int) -> list[Shape]:
    every = ((games, size) for games in range(1, MOST_GAMES + 1) for size in SIZES if size.wanted <= players)
    return sorted({Shape(players, games, len(size.split_games(players, games))) for games, size in every})


def symmetries(shape: Shape, by_round: bool) -> Iterator[Symmetry]:
    """The groups that fix one player at most and no table, largest first."""
    for order in range(shape.players, 0, -1):
        fixed = shape.players % order
        divided = [*Counter(shape.sizes).values(), shape.games if fixed or by_round else 0]
        if fixed <= 1 and all(number % order == 0 for number in divided):
            yield from (Symmetry(order // second, second) for second in range(1, 6) if order % second**2 == 0)


def annealed(shape: Shape, symmetry: Symmetry, by_round: bool, slack: tuple[int, int], moves: int, seed: int):
    """`slack` says how far below and above the mean a pair's meetings may lie without a further penalty."""
    players, order = shape.players, symmetry.order
    shifts = np.array(symmetry.shifts(players))
    width = shape.tables // shape.games
    sizes = evenly(players, width) * (shape.games // order) if by_round else shape.sizes[::order]
    if by_round:
        seats = list(range(players)) * (shape.games // order)
    else:
        # Each run of players has `games` seats at the base tables, and a fixed player its share of them.
        moved = players - players % order
        seats = [run + game % order for run in range(0, moved, order) for game in range(shape.games)]
        seats += [moved] * (shape.games // order * (players - moved))
    tables = _dealt(seats, sizes, by_round, shifts, random.Random(seed))
    if tables is None:
        return None
    ones, others = shifts[:, :, None], shifts[:, None, :]
    orbits = (np.minimum(ones, others) * players + np.maximum(ones, others)).min(axis=0)
    fewest, most = shape.meetings
    costs = np.zeros((players * players, 4 * MOST_GAMES * 6))
    for orbit, members in Counter(orbits[np.triu_indices(players, 1)].tolist()).items():
        met = np.arange(costs.shape[1]) * order // members
        outside = np.maximum(fewest - slack[0] - met, met - most - slack[1]).clip(0) * any(slack)
        costs[orbit] = (
            ((met - fewest) * (met - fewest - 1) / (2 + any(slack)) + 2 * outside) * members / order
        )
    padded = np.array([table + [0] * (max(sizes) - len(table)) for table in tables])
    best = _anneal(padded, np.array(sizes), orbits, costs, shifts, width * by_round, moves, seed)
    return BaseTables(symmetry, [table[:size].tolist() for table, size in zip(best, sizes, strict=True)])


def _dealt(seats, sizes, by_round, shifts, chance) -> Design | None:
    """Deal the seats to tables, shifting a player who is already there. None if that fails."""
    if by_round:
        queue = iter(seats)
        return [[next(queue) for _ in range(size)] for size in sizes]
    tables: Design = [[] for _ in sizes]
    places = [at for seat in range(max(sizes)) for at in reversed(range(len(sizes))) if seat < sizes[at]]
    for at, player in zip(places, seats, strict=True):
        free = sorted(set(shifts[:, player].tolist()) - set(tables[at]))
        if not free:
            return None
        tables[at].append(chance.choice(free))
    return tables


@numba.njit(inline="always")
def _replace(tables, sizes, orbits, costs, counts, table, seat, player):
    change, old = 0.0, tables[table, seat]
    for at in range(sizes[table]):
        if at != seat:
            lost, gained = orbits[old, tables[table, at]], orbits[player, tables[table, at]]
            change += costs[lost, counts[lost] - 1] - costs[lost, counts[lost]]
            counts[lost] -= 1
            change += costs[gained, counts[gained] + 1] - costs[gained, counts[gained]]
            counts[gained] += 1
    tables[table, seat] = player
    return change


@numba.njit
def _anneal(tables, sizes, orbits, costs, shifts, round_width, moves, seed):
    """A move exchanges two players, or shifts one. With a `round_width`, it only exchanges within a round."""
    np.random.seed(seed)
    counts = np.zeros(len(costs), np.int64)
    for table in range(len(tables)):
        for seat in range(sizes[table]):
            for earlier in range(seat):
                counts[orbits[tables[table, seat], tables[table, earlier]]] += 1
    cost = 0.0
    for orbit in range(len(costs)):
        cost += costs[orbit, counts[orbit]]
    best, least = tables.copy(), cost
    for move in range(moves):
        if least < 1e-6:
            break
        here, there = int(np.random.random() * len(tables)), int(np.random.random() * len(tables))
        seat, other = int(np.random.random() * sizes[here]), np.random.random()
        if round_width:
            there = here - here % round_width + there % round_width
        elif len(shifts) > 1 and move % 2:
            there = here
        other_seat = int(other * sizes[there])
        first, second = tables[here, seat], tables[there, other_seat]
        coming, going = second, first
        if len(shifts) > 1 and not round_width:
            coming = shifts[int(np.random.random() * len(shifts)), first if here == there else second]
            going = shifts[int(np.random.random() * len(shifts)), first]
        twice = False
        for at in range(sizes[here]):
            twice |= tables[here, at] == coming
        for at in range(sizes[there] * (here != there)):
            twice |= tables[there, at] == going
        if twice:
            continue
        change = _replace(tables, sizes, orbits, costs, counts, here, seat, coming)
        if here != there:
            change += _replace(tables, sizes, orbits, costs, counts, there, other_seat, going)
        temperature = (HOT + (COLD - HOT) * move / moves) * (1.0 if len(shifts) > 1 else 0.5)
        if change <= 0 or np.random.random() < np.exp(-change / temperature):
            cost += change
            if cost < least - 1e-6:
                best, least = tables.copy(), cost
        else:
            if here != there:
                _replace(tables, sizes, orbits, costs, counts, there, other_seat, second)
            _replace(tables, sizes, orbits, costs, counts, here, seat, first)
    return best


def improved(shape: Shape, known: dict[Shape, Design], moves: int, seed: int) -> BaseTables | None:
    """Return a better design than the known one, and note it there."""
    least, best = unevenness(shape, known[shape]), None
    goal = 2 if shape.cannot_be_even else 1

    def candidates() -> Iterator[BaseTables | None]:
        for by_round in (True, False) if shape.resolvable else (False,):
            for symmetry in symmetries(shape, by_round):
                if least.range > goal or by_round:
                    yield annealed(shape, symmetry, by_round, (0, 0), moves, seed)
        for part, tables in known.items():
            rest = Shape(shape.players, shape.games - part.games, shape.tables - part.tables)
            if rest in known and sorted(part.sizes + rest.sizes) == shape.sizes:
                yield BaseTables(NO_SYMMETRY, tables + known[rest])
        yield BaseTables(NO_SYMMETRY, searched(shape, moves // MOVES_PER_TABU_STEP))
        for slack in ((1, 0), (0, 1), (1, 1)):
            for symmetry in symmetries(shape, False):
                if least.range > 2:
                    yield annealed(shape, symmetry, False, slack, moves, seed)

    trying = filter(None, candidates())
    while (least.range > goal or least.unresolved) and (candidate := next(trying, None)):
        tables = candidate.developed(shape.players)
        if (found := unevenness(shape, tables))[:2] < least[:2]:
            least, best, known[shape] = found, candidate, tables
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, nargs=2, default=(3, 32), metavar=("FEWEST", "MOST"))
    parser.add_argument("--moves", type=int, default=300_000, help="for each attempt")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    entries = {shape: catalogue.base_tables(shape) for shape in catalogue.lines()}
    for players in range(arguments.players[0], arguments.players[1] + 1):
        known = {shape: catalogue.catalogued(shape) or searched(shape) for shape in shapes(players)}
        for shape in known:
            if better := improved(shape, known, arguments.moves, arguments.seed):
                entries[shape] = better
        catalogue.FILE.write_text("".join(f"{catalogue.line(*entry)}\n" for entry in sorted(entries.items())))
        ranges = {shape: unevenness(shape, tables).range for shape, tables in known.items()}
        uneven = [
            f"{shape.games}/{shape.tables}{'*' * shape.cannot_be_even}: {width}"
            for shape, width in ranges.items()
            if width > 1
        ]
        print(f"{players} players, {len(known)} shapes. Uneven games/tables (* must be):", *uneven, sep="  ")


if __name__ == "__main__":
    main()
