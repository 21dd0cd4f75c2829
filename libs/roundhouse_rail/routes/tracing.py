"""Finds the track between the stops that a player has picked. A refusal starts with the field."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from roundhouse_kernel.messages import Refusal
from roundhouse_kernel.yield_points import checkpointed
from roundhouse_proto.routes.v1.routes_pb2 import Sketch
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.pins import route_refusal
from roundhouse_rail.routes.position import PinnedRoute, Position, quoted, train_types
from roundhouse_rail.tiles import opposite

MAX_STEPS = 30_000
"""Stops picked out of order can make a search that would otherwise hold a thread for minutes."""

_Place = tuple[str, int]
_Sides = frozenset[frozenset[str]]


class _Path(NamedTuple):
    hexes: tuple[str, ...]
    sides: _Sides
    bypassed: tuple[str, ...] = ()

    def then(self, link: "_Path") -> "_Path":
        return _Path(self.hexes + link.hexes, self.sides | link.sides, self.bypassed + link.bypassed)


def traced(position: Position, sketches: Sequence[Sketch], complete: bool) -> Position:
    """The position with the sketches pinned, their trains first, and the others only if they are to run."""
    check(position)
    tracer = _RouteTracer(position)
    idle = list(position.trains)
    for route in position.pinned:
        idle.remove(route.train)
    trains, picks = [], {}
    for index, sketch in enumerate(sketches):
        field = f"routes[{index}]"
        if sketch.train not in idle:
            raise route_refusal("train", f"{field}.train")
        idle.remove(sketch.train)
        if sketch.stops:
            trains.append(sketch.train)
            picks[f"{field}.stops"] = tracer.checked(sketch, f"{field}.stops")
    taken = frozenset(frozenset(side) for route in position.pinned for side in pairwise(route.hexes))
    paths = zip(trains, tracer.run(picks, taken), strict=True)
    pinned = (*position.pinned, *(PinnedRoute(train, path.hexes, path.bypassed) for train, path in paths))
    return position._replace(pinned=pinned, trains=[route.train for route in pinned] + idle * complete)


class _RouteTracer:
    def __init__(self, position: Position) -> None:
        layout, owner = position.layout(), position.spec.corporations[position.corporation].token_owner
        self._hexes, self._faces = layout.board.hexes, layout.faces
        self._trains = train_types(position.spec)
        self._stations = {(token.hex, token.city) for token in layout.stations(owner)}
        self._full = set(layout.blocking(owner))
        self._links: dict[_Place, dict[_Place, list[_Path]]] = {}
        self._steps = 0

    def checked(self, sketch: Sketch, field: str) -> list[_Place]:
        """The stops, if this train alone could run to them."""
        stops: list[_Place] = []
        for picked in sketch.stops:
            hex, index = picked.hex, picked.index
            if hex not in self._faces or not 0 <= index < len(self._faces[hex].stops):
                raise Refusal(
                    "sketch_unknown_stop",
                    "{field}: hex {hex} has no stop {index}. Stops count from 0.",
                    field=field,
                    hex=quoted(hex),
                    index=index,
                )
            area = self._hexes[hex].area
            if (hex, index) in stops or (area and any(self._hexes[other].area == area for other, _ in stops)):
                raise route_refusal("stop_twice", field)
            stops.append((hex, index))
        self._require_route(stops, self._trains[sketch.train].stops, field)
        return stops

    def run(self, picks: dict[str, list[_Place]], taken: _Sides) -> list[_Path]:
        """A refusal names the first route that cannot run beside those before it."""
        routes, found = list(picks.values()), []
        for count, field in enumerate(picks, 1):
            together = next(self._disjoint_routes(routes[:count], taken), None)
            if together is None:
                raise route_refusal("side_twice", field)
            found = together
        return found

    def _require_route(self, stops: list[_Place], length: int | None, field: str) -> None:
        if len(stops) < 2:
            raise Refusal("sketch_one_stop", "{field}: a route joins at least two stops.", field=field)
        if length is not None and sum(self._faces[hex].stops[i].counts for hex, i in stops) > length:
            raise route_refusal("length", field)
        if not any(self._paths(stops, frozenset(), self._ends(stops))):
            if any(self._paths(stops, frozenset(), ends=())):
                raise route_refusal("blocked", field)
            raise Refusal(
                "sketch_not_joined",
                "{field}: no line of track joins these stops and passes no other.",
                field=field,
            )
        if self._stations.isdisjoint(stops):
            raise route_refusal("station", field)

    def _ends(self, stops: list[_Place]) -> set[_Place]:
        """The stops that no route may pass through."""
        return {
            (h, i) for h, i in stops if (h, i) in self._full or self._faces[h].stops[i].kind == "offboard"
        }

    def _disjoint_routes(self, routes: list[list[_Place]], taken: _Sides) -> Iterator[list[_Path]]:
        if not routes:
            yield []
            return
        for path in self._paths(routes[0], taken, self._ends(routes[0])):
            for others in self._disjoint_routes(routes[1:], path.sides):
                yield [path, *others]

    def _paths(self, stops: list[_Place], taken: _Sides, ends: Collection[_Place]) -> Iterator[_Path]:
        """Each path through all these stops, with the sides that are taken once it is run."""

        def onward(here: _Place, left: list[_Place], path: _Path) -> Iterator[_Path]:
            if not left:
                yield path
            links = self._links_from(here)
            for there in left:
                if there in links and (there not in ends or len(left) == 1):
                    rest = [stop for stop in left if stop != there]
                    for link in checkpointed(links[there]):
                        self._count_step()
                        if path.sides.isdisjoint(link.sides):
                            yield from onward(there, rest, path.then(link))

        for start in stops:
            yield from onward(start, [stop for stop in stops if stop != start], _Path((start[0],), taken))

    def _links_from(self, start: _Place) -> dict[_Place, list[_Path]]:
        """By stop, the plain track that leads there, shortest first."""
        if start not in self._links:
            links = self._links[start] = {}
            queue = [
                (start[0], edge, _Path((), frozenset())) for edge in self._faces[start[0]].exits[start[1]]
            ]
            for hex, edge, path in checkpointed(queue):
                self._count_step()
                beyond = str(self._hexes[hex].neighbours[edge])
                if (side := frozenset((hex, beyond))) in path.sides:
                    continue
                face, further = (
                    self._faces[beyond],
                    _Path((*path.hexes, beyond), path.sides | {side}, path.bypassed),
                )
                if (stop := face.stop_at[opposite(edge)]) is not None:
                    links.setdefault((beyond, stop), []).append(further)
                    further = further._replace(bypassed=(*path.bypassed, beyond))
                queue += [(beyond, exit, further) for exit in face.onward[opposite(edge)]]
        return self._links[start]

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise Refusal(
                "sketch_too_hard",
                "routes: there are too many ways to try between these stops. Pick them in the route's order.",
            )
