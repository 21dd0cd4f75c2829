"""The answer to a user's hex map, by way of its graph."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from msgspec import to_builtins

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1.graph_pb2 import GraphAnswer
from roundhouse_proto.routes.v1.hexes_pb2 import HexAnswer, HexMap
from roundhouse_rail.routes.checks import MAX_SEARCH_MS
from roundhouse_routing.rules.graphs.solving import GraphSearch
from roundhouse_routing.rules.hexes.board import Board
from roundhouse_routing.rules.hexes.bonuses import graph_bonuses
from roundhouse_routing.rules.hexes.form import read
from roundhouse_routing.rules.hexes.network import Network
from roundhouse_routing.rules.hexes.pins import graph_pins
from roundhouse_routing.rules.hexes.tiles import Fields

_GRAPH_FIELD = re.compile(r"(?<![\w.])(stops|segments|bonuses)\[(\d+)\]|(?<=pinned\[\d\]\.)segments")


class HexSearch:
    """The constructor refuses an invalid map."""

    def __init__(self, given: HexMap | object) -> None:
        """Takes a message, or parsed JSON."""
        hex_map = read(given)
        board = Board(hex_map)
        self._network = network = Network(board)
        self._bonuses = graph_bonuses(board, network)
        self._graph: Fields = {
            "name": hex_map.name,
            "stops": network.stops,
            "sides": list(network.sides),
            "segments": network.segments,
            "trains": hex_map.trains,
            "bonuses": [bonus for _, bonus in self._bonuses],
            "pinned": graph_pins(board, network),
        }
        if hex_map.time_limit_ms is not None:
            self._graph["time_limit_ms"] = hex_map.time_limit_ms
        with self._naming_own_fields():
            self._search = GraphSearch(self._graph)

    def graph(self) -> Fields:
        """As in JSON. It is a copy, since the hexes that have one tile share its lists and objects."""
        copy: Fields = to_builtins(self._graph)
        return copy

    def solve(self, seconds: float = MAX_SEARCH_MS / 1000) -> HexAnswer:
        with self._naming_own_fields():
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

    @contextmanager
    def _naming_own_fields(self) -> Iterator[None]:
        """The graph checks the values that it is handed, but the user never wrote its fields."""
        try:
            yield
        except Refusal as refusal:
            arguments = refusal.words.arguments
            if isinstance(field := arguments.get("field"), str):
                arguments["field"] = _GRAPH_FIELD.sub(self._own_field, field, count=1)
            raise

    def _own_field(self, match: re.Match[str]) -> str:
        if not match[1]:
            return "paths"
        index, network = int(match[2]), self._network
        if match[1] == "bonuses":
            return f"bonuses[{self._bonuses[index][0]}]"
        if match[1] == "stops":
            stop = network.stop_origins[network.stops[index]["id"]]
            return f"{stop.hex.tile.field}.stops[{stop.number}]"
        path = network.segment_origins[index]
        return f"{path.hex.tile.field}.paths[{path.number}]"
