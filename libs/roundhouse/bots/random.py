"""A bot with no plan, for tests and for an easy opponent."""

from random import Random

from roundhouse.bots.base import Bot
from roundhouse.view import Move, View

# How often a kind of move is picked, against 1 for any other. With equal odds a stock round, which ends
# only when all pass in a row, would take thousands of moves, and little track would be laid.
_WEIGHTS = {
    "pass_turn": 2.0,
    "buy_share": 3.0,
    "sell_shares": 0.3,
    "found": 0.5,
    "offer_for_private": 0.05,
    "lay_tile": 6.0,
}


class RandomBot(Bot):
    """Picks a kind of move, then a move of that kind, then an amount."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def choose(self, view: View) -> Move:
        by_kind: dict[str, list[Move]] = {}
        for move in view.moves:
            by_kind.setdefault(move.kind, []).append(move)
        if not by_kind:
            raise ValueError("the seat has no move to make")
        [kind] = self._random.choices(list(by_kind), [_WEIGHTS.get(kind, 1.0) for kind in by_kind])
        move = self._random.choice(by_kind[kind])
        if move.range is None:
            return move
        # Mostly low amounts, or the auction would leave nobody able to found a corporation.
        amounts = range(move.range.min, move.range.max + 1, move.range.step)
        return move.at(amounts[int(len(amounts) * self._random.random() ** 6)])
