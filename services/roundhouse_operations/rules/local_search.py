"""The best run, searched for in this process."""

from collections.abc import Sequence

from roundhouse_proto.rail.v1.pieces_pb2 import Route
from roundhouse_rail.state import State


def find_run(state: State) -> Sequence[Route]:
    """The operating corporation's best run. It is deterministic unless the search hits its time limit."""
    # These import NumPy, which takes longer than a whole replay and is of no use to one.
    from roundhouse_rail.routes.position import Position
    from roundhouse_rail.routes.solving import playable, solve

    return playable(solve(Position.from_state(state)))
