"""The bot that plays to win, with a strategy for each title."""

from random import Random

from roundhouse.bots.base import Bot
from roundhouse.view import Move, View
from roundhouse_proto.rail.v1 import view_pb2


class StandardBot(Bot):
    """The bot keeps no state between moves. Its seed only breaks ties."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def choose(self, view: View) -> Move:
        if not view.moves:
            raise ValueError("the seat has no move to make")
        # Each strategy imports its title's rules, so it is loaded only when needed.
        if isinstance(view.state, view_pb2.View):
            from roundhouse.bots.rail import choose

            return choose(view, self._random)
        from roundhouse.bots.civilization import scores

        scored = scores(view)
        best = max(scored)
        return self._random.choice(
            [move for move, score in zip(view.moves, scored, strict=True) if score == best]
        )
