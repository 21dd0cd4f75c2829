"""Estimates what a corporation's track earns, cheaply enough to repeat for every legal build."""

from collections import deque
from functools import cache

from roundhouse_proto.rail.v1.view_pb2 import View
from roundhouse_rail.board import Board
from roundhouse_rail.layout import Layout, Token
from roundhouse_rail.spec import Spec
from roundhouse_rail.tiles import opposite
from roundhouse_rail.upgrades import cities_after_upgrade

_UNLIMITED_LENGTH = 9
"""How many stops the route of a train with no limit is followed for."""
_ROUTE_WEIGHTS = (1.0, 0.8, 0.4, 0.25, 0.1, 0.1, 0.1, 0.1)
"""Weights for the routes, best first. They fall quickly, since a corporation has few trains."""
_REACH_WEIGHT = 0.1
"""The weight of every reachable stop, since a choice of routes survives a rival's station."""
_TOWN_WEIGHT = 0.5
"""A town's revenue is discounted, since the town uses a stop that a city could have had."""
_DISTANCE_DECAY = 0.6
"""The factor on a stop's value for each tile that must be laid to reach the stop."""
_EMPTY_CITY_REVENUE = 25
_LOOKAHEAD_TILES = 4


def layout_of(board: Board, state: View) -> Layout:
    tiles = {laid.hex: (laid.tile, laid.rotation) for laid in state.tiles}
    return Layout.of(board, tiles, (Token(t.owner, t.hex, t.city, t.slot) for t in state.tokens))


def with_tile(layout: Layout, hex: str, tile: str, rotation: int) -> Layout:
    """The map after a tile lay. Where the player would choose the tokens' cities, the first is assumed."""
    old, laid = layout.faces[hex], layout.with_tile(hex, tile, rotation)
    if len(old.stops) < 2:
        return laid
    cities = cities_after_upgrade(old, laid.faces[hex]) or (0, 0)
    return laid.with_tokens(t._replace(city=cities[t.city]) if t.hex == hex else t for t in layout.tokens)


def with_station(layout: Layout, owner: str, hex: str, city: int) -> Layout:
    return layout.with_tokens([*layout.tokens, Token(owner, hex, city, slot=0)])


def prospects(layout: Layout, hex: str) -> float:
    """The value of a home on this hex, before it has any track: its city and the best stops nearby."""
    place, values = layout.board.hexes[hex], dict[str, float]()
    for edge in layout.faces[hex].edges or place.open_edges:
        if beyond := place.neighbours[edge]:
            for value, target in _nearby_stops(layout.board, beyond, opposite(edge)):
                values[target] = max(value, values.get(target, 0))
    values.pop(hex, None)
    revenue = max(stop.revenue for stop in layout.faces[hex].stops) or _EMPTY_CITY_REVENUE
    return revenue + sum(sorted(values.values())[-3:])


class NetworkEvaluator:
    """Estimates revenue. Each station's search crosses a hex side at most once, so its cost is bounded."""

    def __init__(self, spec: Spec, layout: Layout, owner: str, phase: str) -> None:
        self._blocked = set(layout.blocking(owner))
        self._owner = owner
        self._late = spec.phases[phase].late
        stops = spec.trains.get(phase, spec.last_train).stops or _UNLIMITED_LENGTH
        self._length = stops + (spec.last_train.on_sale_from == phase)

    def worth(self, layout: Layout) -> float:
        """The approximate revenue of one run on this map."""
        routes: list[float] = []
        reached: dict[tuple[str, int], float] = {}
        for station in layout.stations(self._owner):
            routes += self._route_values(layout, station, reached)
        routes.sort(reverse=True)
        return sum(map(float.__mul__, _ROUTE_WEIGHTS, routes)) + _REACH_WEIGHT * sum(reached.values())

    def _route_values(
        self, layout: Layout, station: Token, reached: dict[tuple[str, int], float]
    ) -> list[float]:
        """For each edge that leaves the station, the most that a train could earn that way, now or soon."""
        board, faces, start = layout.board, layout.faces, (station.hex, station.city)
        home = faces[station.hex]
        home_revenue = reached[start] = float(home.stops[station.city].revenue)
        best = dict.fromkeys(home.exits[station.city], 0.0)
        origin: tuple[tuple[str, int], ...] = (start,)
        queue = deque((station.hex, edge, edge, home_revenue, origin) for edge in best)
        crossed: set[tuple[str, int]] = set()
        while queue:
            hex, edge, first_edge, earned, stops = queue.popleft()
            into, entry = board.hexes[hex].neighbours[edge], opposite(edge)
            if into is None or (hex, edge) in crossed:
                continue
            crossed.update(((hex, edge), (into, entry)))
            face = faces[into]
            index = face.stop_at[entry]
            if entry not in face.edges:
                value = _track_end_value(board, into, entry, stops) * (
                    1 if face.colour == "white" else _DISTANCE_DECAY
                )
                best[first_edge] = max(best[first_edge], value + (earned if len(stops) > 1 else value / 2))
                continue
            queue.extend((into, onward, first_edge, earned, stops) for onward in face.onward[entry])
            if index is not None and (place := (into, index)) not in stops:
                stop = face.stops[index]
                revenue = stop.late_revenue if self._late else stop.revenue
                reached[place] = revenue * _TOWN_WEIGHT if stop.kind == "town" else revenue
                earned += reached[place]
                best[first_edge] = max(best[first_edge], earned)
                if stop.kind != "offboard" and place not in self._blocked and len(stops) < self._length:
                    further = (*stops, place)
                    queue.extend((into, onward, first_edge, earned, further) for onward in face.exits[index])
        return list(best.values()) or [home_revenue / 2]


def _track_end_value(board: Board, hex: str, entry: int, visited: tuple[tuple[str, int], ...]) -> float:
    """The value of track that ends at this side of a hex: that of the best unvisited stop nearby."""
    for value, target in _nearby_stops(board, hex, entry):
        if (target, 0) not in visited and (target, 1) not in visited:
            return value
    return 0


@cache
def _nearby_stops(board: Board, hex: str, entry: int) -> list[tuple[float, str]]:
    """The stops within a few tiles on the empty map, each with its discounted value, the best first."""
    values: dict[str, float] = {}
    ends = {(hex, entry)}
    for distance in range(1, _LOOKAHEAD_TILES + 1):
        beyond = set()
        for id, edge in ends:
            here = board.hexes[id]
            if here.printed.stops:
                revenue = max(
                    stop.revenue or (_EMPTY_CITY_REVENUE if stop.kind == "city" else 5)
                    for stop in here.printed.stops
                )
                values.setdefault(id, revenue * _DISTANCE_DECAY**distance)
            if here.printed.colour == "white":
                exits = ((here.neighbours[out], opposite(out)) for out in here.open_edges - {edge})
                beyond |= {(other, side) for other, side in exits if other}
        ends = beyond
    return sorted(((value, id) for id, value in values.items()), reverse=True)
