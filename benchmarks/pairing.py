"""CPU time to pair a Swiss tournament and to schedule groups, for fields that grow tenfold.

It also shows how even the schedules of small groups are.

Usage: python benchmarks/pairing.py
"""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, cycle

from roundhouse_tournaments.pairing import TableSize, evenness, pair_groups, pair_round
from roundhouse_tournaments.pairing.history import History

FIELDS = (100, 1_000, 10_000)
ROUNDS = 5
SIZE = TableSize(wanted=4, fewest=2, most=6)
GROUPS = {
    "7 at tables of 4, 4 games": (7, 4, 4, False),
    "24 at tables of 2, 30 games": (24, 2, 30, False),
    "24 at tables of 6, 30 games": (24, 6, 30, False),
    "the same in divisions of 2 to 40": (24, 6, 30, True),
    "those divisions at tables of 5, 29 games": (24, 5, 29, True),
}
"""Group size, table size, games, and whether the field is in divisions of every size."""


def run(field: int) -> tuple[list[float], int]:
    """Seconds for each round, and the rematches in all. Results are drawn by lot."""
    chance = random.Random(field)
    points = {f"e{number}": 0 for number in range(field)}
    earlier: list[tuple[str, ...]] = []
    seconds, rematches = [], 0
    for number in range(ROUNDS):
        start = time.process_time()
        tables = pair_round(points, earlier, SIZE, seed=number)
        seconds.append(time.process_time() - start)
        history = History(earlier)
        rematches += sum(history.meetings(entrant, table) for table in tables for entrant in table) // 2
        earlier += tables
        for table in tables:
            for entrant, earned in zip(table, chance.sample((5, 3, 2, 1), 4), strict=True):
                points[entrant] += earned
    return seconds, rematches


def schedule_groups(field: int, group_size: int, seats: int, games: int, divided: bool) -> float:
    entrants = [f"e{number}" for number in range(field)]
    fields, sizes = [], cycle(range(2, 41) if divided else [field])
    while len(entrants) > (size := next(sizes)) + 1:
        fields.append([entrants.pop() for _ in range(size)])
    start = time.process_time()
    pair_groups([*fields, entrants], group_size, games, TableSize(seats, 2, 6), seed=1)
    return time.process_time() - start


def show_groups() -> None:
    print(f"Groups, for {', '.join(map(str, FIELDS))} entrants:")
    # Each run has a new process, so that it pays for its imports and finds no schedule cached.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as processes:
        for name, case in GROUPS.items():
            seconds = [processes.submit(schedule_groups, field, *case).result() for field in FIELDS]
            print(f"  {name}: {', '.join(f'{each:.2f} s' for each in seconds)}")


def show_evenness(games: int = 4) -> None:
    print(f"Evenness at tables of {SIZE.wanted} with {games} games:")
    for size in range(4, 13):
        [group] = pair_groups([list(map(str, range(size)))], size, games, SIZE, seed=1)
        even = evenness(chain(*group.rounds))
        print(
            f"  {size:>2} entrants: {even.tables} tables, meetings {even.fewest_meetings} to "
            f"{even.most_meetings}, at most {even.most_in_one_seat} in one seat{', perfect' * even.perfect}"
        )


def show_swiss() -> None:
    before = None
    for field in FIELDS:
        seconds, rematches = run(field)
        total = sum(seconds)
        growth = f", {total / before:.1f} times the field before" if before else ""
        print(
            f"{field:>6} entrants: slowest round {max(seconds):.3f} s; "
            f"{ROUNDS} rounds {total:.3f} s{growth}; {rematches} rematches"
        )
        before = total


if __name__ == "__main__":
    show_swiss()
    show_groups()
    show_evenness()
