"""The base class of bots."""

from abc import ABC, abstractmethod

from roundhouse.view import Move, View
from roundhouse_proto.rail.v1 import moves_pb2, view_pb2


class Bot(ABC):
    @abstractmethod
    def choose(self, view: View) -> Move:
        """One of `view.moves`, with any amount in its range."""

    def consent(self, view: View) -> Move | None:
        """Agrees to a vote to end the game. A bot at a tournament's table is never asked."""
        votes = view.state.votes_to_end if isinstance(view.state, view_pb2.View) else ()
        if view.seat is None or not votes or view.seat in votes:
            return None
        return Move(view.seat, moves_pb2.VoteToEnd(agree=True), None, "Agree to end the game")
