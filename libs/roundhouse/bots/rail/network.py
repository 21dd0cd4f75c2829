"""Estimates what a corporation's track earns, cheaply enough to repeat for every legal build."""

from collections import deque
from functools import cache

from roundhouse_proto.rail.v1.view_pb2 import View
from roundhouse_rail.board import NEXT_COLOUR, Board
from roundhouse_rail.layout import Layout, Token
from roundhouse_rail.spec import Spec
from roundhouse_rail.tiles import Stop, Tile, opposite
from roundhouse_rail.upgrades import cities_after_upgrade

_UNLIMITED_LENGTH = 9
"""How many stops the route of a train with no limit is followed for."""
_ROUTE_WEIGHTS = (1.0, 0.8, 0.4, 0.25, 0.1, 0.1, 0.1, 0.1)
"""Weights for the routes, best first. They fall quickly, since a corporation has few trains."""
_REACH_WEIGHT = 0.1
"""The weight of every stop in or near reach, since a choice of routes survives a rival's station."""
_TOWN_WEIGHT = 0.5
"""A town's revenue is discounted, since the town uses a stop that a city could have had."""
_DISTANCE_DECAY = 0.6
"""The factor on a stop's value for each tile that must be laid to reach the stop."""
_TERRAIN_DECAY, _UPGRADE_DECAY = 0.85, 0.6
"""Further factors for a tile that costs money, and for an upgrade, which may not fit."""
_LEAST_FACTOR = 0.15
"""The search for stops ends once their value would be discounted below this."""
_EMPTY_CITY_REVENUE, _EMPTY_TOWN_REVENUE = 25, 10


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


class NetworkEvaluator:
    """Estimates revenue. Each station's search crosses a hex side at most once, so its cost is bounded."""

    def __init__(self, spec: Spec, layout: Layout, owner: str, phase: str) -> None:
        self._blocked = set(layout.blocking(owner))
        self._layout, self._owner = layout, owner
        self._colours = spec.phases[phase].colours
        self._nearby_stops = cache(self._search_nearby)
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

    def prospects(self, hex: str) -> float:
        """The value of a home on this hex, before it has any track: its city and the best stops nearby."""
        place, face, values = self._layout.board.hexes[hex], self._layout.faces[hex], dict[str, float]()
        for edge in face.edges or place.open_edges:
            if beyond := place.neighbours[edge]:
                for value, target in self._nearby_stops(beyond, opposite(edge)):
                    values[target] = max(value, values.get(target, 0))
        values.pop(hex, None)
        return max(map(self._expected_revenue, face.stops)) + sum(sorted(values.values())[-3:])

    def departures(self) -> int:
        """How many lines leave the stations, which is about how many trains could run."""
        faces, stations = self._layout.faces, self._layout.stations(self._owner)
        return sum(len(faces[station.hex].exits[station.city]) for station in stations)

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
                for nearby, target in self._nearby_stops(into, entry):
                    reached[target, 0] = max(nearby, reached.get((target, 0), 0))
                value = self._track_end_value(into, entry, stops)
                best[first_edge] = max(best[first_edge], value + (earned if len(stops) > 1 else value / 2))
                continue
            queue.extend((into, onward, first_edge, earned, stops) for onward in face.onward[entry])
            if index is not None and (place := (into, index)) not in stops:
                stop = face.stops[index]
                reached[place] = self._expected_revenue(stop)
                earned += reached[place]
                best[first_edge] = max(best[first_edge], earned)
                if stop.kind != "offboard" and place not in self._blocked and len(stops) < self._length:
                    further = (*stops, place)
                    queue.extend((into, onward, first_edge, earned, further) for onward in face.exits[index])
        return list(best.values()) or [home_revenue / 2]

    def _track_end_value(self, hex: str, entry: int, visited: tuple[tuple[str, int], ...]) -> float:
        """The value of track that ends at this side of a hex: that of the best unvisited stop nearby."""
        for value, target in self._nearby_stops(hex, entry):
            if (target, 0) not in visited and (target, 1) not in visited:
                return value
        return 0

    def _search_nearby(self, hex: str, entry: int) -> list[tuple[float, str]]:
        """The stops within a few tiles, each with its discounted value, the best first."""
        layout, values = self._layout, dict[str, float]()
        factors, queue = {(hex, entry): 1.0}, deque([(hex, entry)])
        while queue:
            id, edge = side = queue.popleft()
            here, face = layout.board.hexes[id], layout.faces[id]
            factor = factors[side] * self._joining_factor(face, edge)
            if face.stops:
                values[id] = max(values.get(id, 0), factor * max(map(self._expected_revenue, face.stops)))
                continue
            for out in face.onward[edge] or here.open_edges - {edge}:
                other, onward = here.neighbours[out], opposite(out)
                if other and factor > factors.get((other, onward), _LEAST_FACTOR):
                    factors[other, onward] = factor
                    queue.append((other, onward))
        return sorted(((value, id) for id, value in values.items()), reverse=True)

    def _joining_factor(self, face: Tile, edge: int) -> float:
        """The discount for the tile, if any, that would give this edge track."""
        if edge in face.edges:
            return 1
        if face.colour not in NEXT_COLOUR:
            return 0
        factor = _DISTANCE_DECAY * (_TERRAIN_DECAY if face.terrain_cost else 1)
        if face.colour == "white":
            return factor
        return factor * (_UPGRADE_DECAY if NEXT_COLOUR[face.colour] in self._colours else _UPGRADE_DECAY**2)

    def _expected_revenue(self, stop: Stop) -> float:
        revenue = stop.pays(self._late) or (
            _EMPTY_CITY_REVENUE if stop.kind == "city" else _EMPTY_TOWN_REVENUE
        )
        return revenue * _TOWN_WEIGHT if stop.kind == "town" else revenue
