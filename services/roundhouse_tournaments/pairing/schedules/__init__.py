"""The schedule of a group whose players are numbered from 0."""

import random
from collections.abc import Collection
from itertools import combinations, cycle, islice

from roundhouse_tournaments.pairing.schedules.seating import seated
from roundhouse_tournaments.pairing.sizes import TableSize

Schedule = list[list[tuple[int, ...]]]


def schedules(groups: Collection[int], rounds: int, size: TableSize) -> dict[int, Schedule]:
    return {players: _schedule(players, rounds, size) for players in groups}


def _schedule(players: int, rounds: int, size: TableSize) -> Schedule:
    queue = cycle(range(players))
    tables = [list(islice(queue, seats)) for seats in size.split_games(players, rounds)]
    chance = random.Random(0)

    def cost() -> int:
        pairs = [pair for table in tables for pair in combinations(sorted(table), 2)]
        return sum(pairs.count(pair) for pair in pairs)

    least = cost()
    for _ in range(3000 if 1 < len(tables) < 20 else 0):
        one, other = chance.sample(tables, 2)
        here, there = chance.randrange(len(one)), chance.randrange(len(other))
        if one[here] not in other and other[there] not in one:
            one[here], other[there] = other[there], one[here]
            if (now := cost()) <= least:
                least = now
            else:
                one[here], other[there] = other[there], one[here]
    lineups = seated(tables)
    return [lineups[number::rounds] for number in range(rounds)]
