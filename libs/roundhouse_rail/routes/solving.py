"""The answer to a position. Numba is loaded only once a search is run."""

import threading

from roundhouse_proto.rail.v1 import pieces_pb2
from roundhouse_proto.routes.v1 import routes_pb2
from roundhouse_rail.routes.answer import Answer, MapRoute, VisitedStop
from roundhouse_rail.routes.checks import MAX_SEARCH_MS, check_pieces, check_sizes
from roundhouse_rail.routes.pieces import HEX_OF_FACE, PLACE_OF_STOP, every_stop_revenue
from roundhouse_rail.routes.pins import checked_pins
from roundhouse_rail.routes.position import Position
from roundhouse_router import graph as router

TIME_LIMIT = MAX_SEARCH_MS / 1000
"""In seconds. The boards of real games take less than a thousandth of this."""
FALLBACK_SECONDS = 1.0
"""The time limit of a service that searches by itself because no worker has answered."""

_STOPS = [
    {revenue: VisitedStop(*place, revenue) for revenue in every_stop_revenue()} for place in PLACE_OF_STOP
]

_WARM_UP_POSITION = {
    "phase": "2",
    "corporation": "CPR",
    "trains": ["2", "3"],
    "tiles": {"E7": "8/4", "G7": "57/0"},
    "tokens": [{"hex": "G7", "city": 0, "owner": "CPR"}],
}
_WARM_UP_CALLS = 20
"""Python specialises a function only after several calls."""


class _Solver:
    """The memory and tables for one search at a time."""

    def __init__(self) -> None:
        from roundhouse_rail.routes.graphs import GraphBuilder
        from roundhouse_router.search import thread_searcher

        self._builder, self._searcher = GraphBuilder(), thread_searcher()
        for _ in range(_WARM_UP_CALLS):
            self.solve(Position.from_json(_WARM_UP_POSITION), TIME_LIMIT)

    def solve(self, position: Position, seconds: float) -> Answer:
        check_sizes(position)
        try:
            graph, train_lengths = self._builder.graph(position), position.train_lengths
        except LookupError:
            check_pieces(position)
            raise
        pins = checked_pins(position, check_pieces(position), graph) if position.pinned else ()
        if position.time_limit_ms is not None:
            seconds = min(seconds, position.time_limit_ms / 1000)
        run = self._searcher.best_run(graph, train_lengths, seconds, pins)
        routes, revenue = [], 0
        for route in run.routes:
            routes.append(self._on_the_map(route, position.trains[route.train]))
            revenue += route.revenue
        return Answer(position.name, revenue, run.optimal, routes, run.upper_bound)

    def _on_the_map(self, route: router.Route, train: str) -> MapRoute:
        revenues, stops, bonus = self._builder.revenues, [], route.revenue
        for number in route.stops:
            revenue = revenues[number]
            stops.append(_STOPS[number][revenue])
            bonus -= revenue
        hexes = [stops[0].hex, *[HEX_OF_FACE[face] for face in route.faces]]
        return MapRoute(train, route.revenue, hexes, stops, bonus)


class _PerThread(threading.local):
    solver: _Solver | None = None


_thread = _PerThread()


def solve(position: Position, seconds: float = TIME_LIMIT) -> Answer:
    """Refuses a position that cannot exist. The position's own time limit applies if it is shorter."""
    return (_thread.solver or _thread_solver()).solve(position, seconds)


def warm_up() -> None:
    """Load and compile now, so that this thread's first search is not slow."""
    _thread_solver()


def playable(answer: Answer | routes_pb2.Answer) -> list[pieces_pb2.Route]:
    """The routes in the form that a RunTrains move takes."""
    return [pieces_pb2.Route(train=r.train, hexes=r.hexes, revenue=r.revenue) for r in answer.routes]


def _thread_solver() -> _Solver:
    _thread.solver = _thread.solver or _Solver()
    return _thread.solver
