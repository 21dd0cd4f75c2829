"""The answer to a user's hex map, by way of its graph."""

import re
from functools import cache
from itertools import groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1.graph_pb2 import GraphAnswer
from roundhouse_proto.routes.v1.hexes_pb2 import HexAnswer, HexMap
from roundhouse_rail.routes.checks import MAX_SEARCH_MS
from roundhouse_routing.rules.graphs.form import GraphForm
from roundhouse_routing.rules.graphs.solving import GraphSearch
from roundhouse_routing.rules.hexes.board import Board
from roundhouse_routing.rules.hexes.bonuses import graph_bonuses
from roundhouse_routing.rules.hexes.form import read
from roundhouse_routing.rules.hexes.network import Network
from roundhouse_routing.rules.hexes.pins import graph_pins

_BONUS = re.compile(r"bonuses\[(\d+)\]")
_fields = cache(fields)


class HexSearch:
    """The constructor refuses an invalid map."""

    def __init__(self, given: HexMap | object) -> None:
        """Takes a message, or parsed JSON."""
        hex_map = read(given)
        board = Board(hex_map)
        self._network = network = Network(board)
        self._bonuses = graph_bonuses(board, network)
        self._graph = GraphForm(
            name=hex_map.name,
            stops=tuple(network.stops),
            sides=tuple(network.sides),
            segments=tuple(network.segments),
            trains=hex_map.trains,
            bonuses=tuple(bonus for _, bonus in self._bonuses),
            pinned=graph_pins(board, network),
            time_limit_ms=hex_map.time_limit_ms,
        )
        try:
            self._search = GraphSearch(self._graph)
        except Refusal as refusal:
            refusal.words.arguments["field"] = self._own_field(str(refusal.words.arguments.get("field", "")))
            raise

    def graph(self) -> dict[str, Any]:
        """As in JSON. It always has `stops`, which tell a graph from a position."""
        return {"stops": [], **_as_json(self._graph)}

    def solve(self, seconds: float = MAX_SEARCH_MS / 1000) -> HexAnswer:
        return self._on_hexes(self._search.solve(seconds))

    def _on_hexes(self, found: GraphAnswer) -> HexAnswer:
        answer = HexAnswer(
            name=found.name, revenue=found.revenue, optimal=found.optimal, upper_bound=found.upper_bound
        )
        for route in found.routes:
            stops = [self._network.stop_origins[id] for id in route.stops]
            paths = [self._network.segment_origins[segment] for segment in route.segments]
            hexes = [id for id, _ in groupby(part.hex.id for part in paths or stops)]
            mapped = answer.routes.add(train=route.train, name=route.name, revenue=route.revenue, hexes=hexes)
            for parts, origins in (mapped.stops, stops), (mapped.paths, paths):
                for origin in origins:
                    parts.add(hex=origin.hex.id, index=origin.number)
        return answer

    def _own_field(self, field: str) -> str:
        """The graph's trains and pins are the map's, but one bonus of the map may be several of the graph."""
        field = _BONUS.sub(lambda match: f"bonuses[{self._bonuses[int(match[1])][0]}]", field)
        return field.replace("].segments", "].paths")


def _as_json(value: Any) -> Any:
    """Leaves out the fields that have their defaults."""
    if isinstance(value, Struct):
        given = ((field, getattr(value, field.name)) for field in _fields(type(value)))
        return {field.name: _as_json(part) for field, part in given if part not in (field.default, {})}
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return dict(value) if isinstance(value, dict) else value
