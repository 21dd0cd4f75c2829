"""The answer to a position. Numba is loaded only once a search is run."""

import threading
from functools import cache
from typing import Any

from roundhouse_proto.rail.v1 import pieces_pb2
from roundhouse_proto.routes.v1 import routes_pb2
from roundhouse_rail.board import Board
from roundhouse_rail.routes.answer import Answer, MapRoute, VisitedStop
from roundhouse_rail.routes.checks import MAX_SEARCH_MS, check_pieces, check_sizes
from roundhouse_rail.routes.fitting import every_face, fitting_tiles
from roundhouse_rail.routes.numbering import numbering, router_trains
from roundhouse_rail.routes.pins import checked_pins
from roundhouse_rail.routes.position import Position, spec_named, token_owners
from roundhouse_rail.spec import Spec
from roundhouse_router import graph as router

TIME_LIMIT = MAX_SEARCH_MS / 1000
"""In seconds. The boards of real games take less than a thousandth of this."""
FALLBACK_SECONDS = 1.0
"""The time limit of a service that searches by itself because no worker has answered."""

_WARM_UP_CALLS = 20
"""Python specialises a function only after several calls."""


class _Solver:
    """The memory and tables for one search at a time, in one title."""

    def __init__(self, spec: Spec) -> None:
        from roundhouse_rail.routes.graphs import GraphBuilder
        from roundhouse_router.search import best_run, thread_workspace

        board = spec.board
        self._builder, self._best_run, self._workspace = GraphBuilder(spec), best_run, thread_workspace()
        self._hex_of_face, self._stops = numbering(board).hex_of_face, _visited_stops(board)
        self._trains = router_trains(spec)
        self._revenues = {id: self._builder.revenues[train.tariff] for id, train in self._trains.items()}
        self._has_bypasses = any(face.bypass for face in every_face(board))

    def solve(self, position: Position, seconds: float) -> Answer:
        check_sizes(position)
        try:
            graph, trains = (
                self._builder.graph(position),
                tuple(map(self._trains.__getitem__, position.trains)),
            )
        except LookupError:
            check_pieces(position)
            raise
        pins = checked_pins(position, check_pieces(position), graph) if position.pinned else ()
        if position.time_limit_ms is not None:
            seconds = min(seconds, position.time_limit_ms / 1000)
        run = self._best_run(graph, trains, seconds, pins, self._workspace)
        routes = []
        for route in run.routes:
            routes.append(self._on_the_map(route, position))
        return Answer(position.name, run.revenue, run.revenue == run.upper_bound, routes, run.upper_bound)

    def _on_the_map(self, route: router.Route, position: Position) -> MapRoute:
        train, hex_of_face, visited = position.trains[route.train], self._hex_of_face, self._stops
        revenues, stops, bonus = self._revenues[train], [], route.revenue
        for number in route.stops:
            revenue = revenues[number]
            stops.append(visited[number][revenue])
            bonus -= revenue
        hexes = [hex_of_face[route.faces[0] ^ 1], *[hex_of_face[face] for face in route.faces]]
        bypassed = _bypassed(position, hexes, stops) if self._has_bypasses else ()
        return MapRoute(train, route.revenue, hexes, stops, bonus, bypassed)


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.solvers: dict[str, _Solver] = {}
        """By title, as positions spell it."""


_thread = _PerThread()


def solve(position: Position, seconds: float = TIME_LIMIT) -> Answer:
    """Refuses a position that cannot exist. The position's own time limit applies if it is shorter."""
    return (_thread.solvers.get(position.title) or _new_solver(position.title)).solve(position, seconds)


def warm_up(title: str = "") -> None:
    """Load and compile now, so that this thread's first search in the title is not slow."""
    if title not in _thread.solvers:
        _new_solver(title)


def playable(answer: Answer | routes_pb2.Answer) -> list[pieces_pb2.Route]:
    """The routes in the form that a RunTrains move takes."""
    return [
        pieces_pb2.Route(train=r.train, hexes=r.hexes, revenue=r.revenue, bypassed=r.bypassed)
        for r in answer.routes
    ]


def _new_solver(title: str) -> _Solver:
    spec, solvers = spec_named(title), _thread.solvers
    if spec.id not in solvers:
        solver, position = _Solver(spec), _warm_up_position(spec)
        for _ in range(1 if solvers else _WARM_UP_CALLS):
            solver.solve(Position.from_json(position), TIME_LIMIT)
        solvers[spec.id] = solver
    return solvers.setdefault(title, solvers[spec.id])


@cache
def _warm_up_position(spec: Spec) -> dict[str, Any]:
    """Two of the first train, with a tile wherever one fits and a station in every city."""
    board = spec.board
    charter = next(each for each in spec.corporations.values() if each.token_owner in token_owners(spec))
    lays = {id: next(iter(fitting_tiles(board, hex)), None) for id, hex in board.hexes.items()}
    return {
        "title": spec.id,
        "phase": next(iter(spec.phases)),
        "corporation": charter.id,
        "trains": [next(iter(spec.trains))] * 2,
        "tiles": {hex: lay for hex, lay in lays.items() if lay},
        "tokens": [
            {"hex": hex, "city": 0, "owner": charter.token_owner}
            for hex in board.city_hexes
            if board.hexes[hex].printed.stops[0].slots
        ],
    }


@cache
def _visited_stops(board: Board) -> list[dict[int, VisitedStop]]:
    """By stop and revenue. Looking one up is quicker than building it."""
    stops = {stop for face in every_face(board) for stop in face.stops}
    revenues = {0}.union(*((stop.revenue, stop.late_revenue, stop.diesel_revenue or 0) for stop in stops))
    places = numbering(board).place_of_stop
    return [{revenue: VisitedStop(*place, revenue) for revenue in revenues} for place in places]


def _bypassed(position: Position, hexes: list[str], stops: list[VisitedStop]) -> tuple[str, ...]:
    passed = set(hexes).difference([stop.hex for stop in stops])
    return tuple(sorted(hex for hex in passed if position.face(hex).bypass))
