"""Best runs and what-if, in this process. The search loads when it is first needed."""

from collections.abc import Mapping
from typing import Any

from roundhouse_proto.routes.v1.graph_pb2 import GraphAnswer
from roundhouse_proto.routes.v1.hexes_pb2 import HexAnswer
from roundhouse_proto.routes.v1.routes_pb2 import Answer
from roundhouse_proto.routes.v1.what_if_pb2 import Ranking


def best_run(position: Mapping[str, Any]) -> Answer:
    """The run that earns most in a position, given as in JSON. Refuses one that cannot exist."""
    from roundhouse_rail.routes.position import Position
    from roundhouse_rail.routes.solving import solve

    return solve(Position.from_json(position)).message()


def best_run_on_graph(graph: Mapping[str, Any]) -> GraphAnswer:
    """The run that earns most on any map, given as stops and track."""
    from roundhouse_routing.rules.graphs.solving import GraphSearch

    return GraphSearch(graph).solve()


def best_run_on_hexes(hex_map: Mapping[str, Any]) -> HexAnswer:
    """The run that earns most on any map, given as hexes, tiles and tokens."""
    from roundhouse_routing.rules.hexes.solving import HexSearch

    return HexSearch(hex_map).solve()


def graph_from_hexes(hex_map: Mapping[str, Any]) -> dict[str, Any]:
    """The graph that `best_run_on_hexes` searches, as `best_run_on_graph` takes it."""
    from roundhouse_routing.rules.hexes.solving import HexSearch

    return HexSearch(hex_map).graph()


def what_if(position: Mapping[str, Any]) -> Ranking:
    """Every tile lay and station that is open to the corporation, ranked by the best run that it allows."""
    from roundhouse_map.rules.prospects import in_position
    from roundhouse_rail.routes.position import Position
    from roundhouse_rail.routes.what_if import rank

    return rank(in_position(Position.from_json(position)))


def what_if_in_game(state: Any) -> Ranking:
    from roundhouse_map.rules.prospects import in_game, nothing_to_build
    from roundhouse_rail.routes.what_if import rank
    from roundhouse_rail.state import State

    if not isinstance(state, State):
        raise nothing_to_build()
    return rank(in_game(state))
