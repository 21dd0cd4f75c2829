"""Puts a design's tables in rounds, so that each player's games fall as evenly over them as can be.

The search is a tabu search that minimises the sum of the squares of each player's games in each round.
"""

import random

import numpy as np

from roundhouse_tournaments.pairing.schedules.shapes import Design, Shape

MAX_STEPS = 300
TABLES_PER_STEP = 12
TABU_STEPS = (2, 10)
"""For how long a table may not return to a round."""
FORBIDDEN = 1 << 20


def rounds_of(tables: Design, shape: Shape) -> list[int]:
    """Return each table's round, from 0. The rounds' numbers of tables differ by one at most."""
    chance = random.Random(0)
    sits = np.zeros((shape.tables, shape.players), np.int32)
    for number, table in enumerate(tables):
        sits[number, table] = 1
    shared, sizes, every = sits @ sits.T, sits.sum(axis=1), np.arange(shape.tables)
    rounds = every * shape.games // shape.tables
    clashes = np.array([shared[rounds == number].sum(axis=0) for number in range(shape.games)])
    """By round and table, the games that the table's players have in that round."""
    tabu_until = np.zeros_like(clashes)
    best, fewest = rounds, FORBIDDEN
    for step in range(MAX_STEPS):
        own = clashes[rounds, every] - sizes
        if (total := int(own.sum())) < fewest:
            best, fewest = rounds.copy(), total
        if not total:
            break
        clashing = np.flatnonzero(own).tolist()
        movers = np.array(chance.sample(clashing, min(len(clashing), TABLES_PER_STEP)))
        joining = clashes + FORBIDDEN * (tabu_until > step)
        joining[rounds, every] = FORBIDDEN
        change = joining[rounds[movers]] + joining.T[movers][:, rounds] - 2 * shared[movers]
        change -= own + own[movers, None]
        if (least := change.min()) < FORBIDDEN // 2:
            ties = np.flatnonzero(change == least)
            row, other = divmod(int(ties[chance.randrange(len(ties))]), shape.tables)
            one = movers[row]
            here, there = rounds[one], rounds[other]
            rounds[one], rounds[other] = there, here
            gained = shared[other] - shared[one]
            clashes[here] += gained
            clashes[there] -= gained
            tabu_until[here, one] = tabu_until[there, other] = step + chance.randint(*TABU_STEPS)
    return [int(number) for number in best]
