"""CPU time to pair each round of a Swiss tournament, for fields that grow tenfold.

Usage: python benchmarks/pairing.py
"""

import random
import time

from roundhouse_tournaments.pairing import TableSize, pair_round
from roundhouse_tournaments.pairing.history import History

FIELDS = (100, 1_000, 10_000)
ROUNDS = 5
SIZE = TableSize(wanted=4, fewest=2, most=6)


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


def main() -> None:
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
    main()
