"""The bot that plays to win, with a strategy for each title."""

from random import Random

from roundhouse.bots.base import Bot
from roundhouse.view import Move, View
from roundhouse_events.play.words import Refusal
from roundhouse_proto.civilization.v1 import view_pb2 as civilization


class StandardBot(Bot):
    """It remembers nothing between moves. The seed only settles ties."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def choose(self, view: View) -> Move:
        if not isinstance(view.state, civilization.View):
            raise Refusal(
                "bot_lacks_title", "The {bot} bot does not play {title}.", bot="standard", title="1882"
            )
        if not view.moves:
            raise ValueError("the seat has no move to make")
        # A title loads when it is asked for.
        from roundhouse.bots.civilization import scores

        scored = scores(view)
        best = max(scored)
        return self._random.choice(
            [move for move, score in zip(view.moves, scored, strict=True) if score == best]
        )
