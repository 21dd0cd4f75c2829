"""The best run, searched for in this process."""

from collections.abc import Sequence

from roundhouse_proto.rail.v1.pieces_pb2 import Route
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import playable, solve
from roundhouse_rail.state import State


def find_run(state: State) -> Sequence[Route]:
    """For the operating corporation. A search that ends within its time limit owes nothing to the clock."""
    return playable(solve(Position.from_state(state)))
