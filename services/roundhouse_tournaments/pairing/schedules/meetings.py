"""Searches for tables at which every two players meet as equally often as can be.

The search is a tabu search that minimises the sum of the squares of all pairs' meetings. That sum is least
when they differ by one at most.
"""

import random

import numpy as np

from roundhouse_tournaments.pairing.schedules.shapes import Design, Shape
from roundhouse_tournaments.pairing.sizes import evenly

MAX_STEPS = 250
TABU_STEPS = (2, 8)
"""For how long a player may not return to a table."""
FORBIDDEN = 1 << 20


def searched(shape: Shape, steps: int = MAX_STEPS) -> Design:
    """Prefer one game for everybody in each round, where that costs no evenness. Rounds are then in order."""
    if shape.tables * 2 == shape.players * shape.games and shape.players % 2 == 0:
        return _round_robin(shape)
    found = []
    for by_round in (True, False) if shape.resolvable else (False,):
        found.append(_Search(shape, by_round).run(steps))
        if found[-1][0][0] <= 1:
            break
    return min(found, key=lambda each: each[0])[1]


def _round_robin(shape: Shape) -> Design:
    """The circle method, for tables of two."""
    circle = shape.players - 1
    return [
        [(turn + step) % circle, (turn - step) % circle if step else circle]
        for turn in range(shape.games)
        for step in range(shape.players // 2)
    ]


def _greedy(shape: Shape, by_round: bool, chance: random.Random) -> Design:
    """Give each seat to one of those with fewest games, and of them to who has met the table least."""
    sizes = evenly(shape.players, shape.tables // shape.games) * shape.games if by_round else shape.sizes
    met = [[0] * shape.players for _ in range(shape.players)]
    waiting: list[int] = []
    tables = []
    for size in sizes:
        table: list[int] = []
        known = [0] * shape.players
        for _ in range(size):
            waiting = waiting or chance.sample(range(shape.players), shape.players)
            player = min(waiting, key=known.__getitem__)
            waiting.remove(player)
            known = [so_far + more for so_far, more in zip(known, met[player], strict=True)]
            known[player] = FORBIDDEN
            for other in table:
                met[player][other] = met[other][player] = met[player][other] + 1
            table.append(player)
        tables.append(table)
    return tables


class _Search:
    """Exchanges players between tables. With `by_round`, only between tables of the same round."""

    def __init__(self, shape: Shape, by_round: bool) -> None:
        self._shape = shape
        self._chance = random.Random(0)
        tables = _greedy(shape, by_round, self._chance)
        # These three have an item for each seat of each table.
        self._player = np.array([player for table in tables for player in table])
        self._table = np.array([number for number, table in enumerate(tables) for _ in table])
        self._round = self._table // (shape.tables // shape.games) * by_round
        self._sits = np.zeros((shape.tables, shape.players), np.int32)
        self._sits[self._table, self._player] = 1
        self._sizes = self._sits.sum(axis=1)
        self._met = self._sits.T @ self._sits
        np.fill_diagonal(self._met, 0)
        self._known = self._sits @ self._met
        """By table and player, that player's meetings with all who sit there."""
        self._tabu_until = np.zeros_like(self._sits)

    def run(self, steps: int) -> tuple[tuple[int, int], Design]:
        """Return the best design seen, after its range of meetings and their sum of squares."""
        fewest, most = self._shape.meetings
        ones, others = np.triu_indices(self._shape.players, 1)
        best, seats = (FORBIDDEN, 0), self._player
        for step in range(steps):
            met = self._met[ones, others]
            if (unevenness := (int(met.max() - met.min()), int(met @ met))) < best:
                best, seats = unevenness, self._player.copy()
            excess = np.maximum(met - most, fewest - met)
            if excess.max() <= 0:
                break
            worst = np.flatnonzero(excess == excess.max())
            pair = worst[self._chance.randrange(len(worst))]
            self._improve(ones[pair], others[pair], met[pair] > most, step)
        return best, [table.tolist() for table in np.split(seats, self._sizes.cumsum()[:-1])]

    def _improve(self, one: int, other: int, too_often: bool, step: int) -> None:
        """Make the best exchange that moves one of two players who meet too often or too seldom."""
        player, table, sits, known = self._player, self._table, self._sits, self._known
        together = (sits[:, one] & sits[:, other])[table]
        seats = np.flatnonzero(((player == one) | (player == other)) & (together == too_often))
        movers, left = player[seats], table[seats]
        joining = known + FORBIDDEN * (sits | (self._tabu_until > step))
        leaving = self._sizes[table] - 1 - known[table, player]
        # Half the change in the sum of squares, for each of these seats with every seat.
        change = (joining[left] - 2 * self._met[movers])[:, player]
        change += (joining.T[movers] - 2 * sits[left] @ sits.T)[:, table]
        change = change + leaving + leaving[seats, None]
        change[self._round[seats, None] != self._round] = FORBIDDEN
        if change.size and (least := change.min()) < FORBIDDEN // 2:
            ties = np.flatnonzero(change == least)
            row, seat = divmod(int(ties[self._chance.randrange(len(ties))]), len(player))
            self._exchange(int(seats[row]), seat, step)

    def _exchange(self, one: int, other: int, step: int) -> None:
        sits = self._sits
        (first, second), (here, there) = self._player[[one, other]], self._table[[one, other]]
        self._player[[one, other]] = second, first
        sits[here, first] = sits[there, second] = 0
        gained = sits[here] - sits[there]
        sits[here, second] = sits[there, first] = 1
        for mover, change in ((second, gained), (first, -gained)):
            self._met[mover] += change
            self._met[:, mover] += change
            self._known += sits[:, mover, None] * change
            self._known[:, mover] += sits @ change
        self._known[[here, there]] = sits[[here, there]] @ self._met
        until = step + self._chance.randint(*TABU_STEPS)
        self._tabu_until[here, first] = self._tabu_until[there, second] = until
