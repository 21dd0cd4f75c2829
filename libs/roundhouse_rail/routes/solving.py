"""The answer to a position. Numba is loaded only once a search is run."""

import numpy as np

from roundhouse_proto.rail.v1 import pieces_pb2
from roundhouse_proto.routes.v1 import routes_pb2
from roundhouse_rail.board import NEUTRAL
from roundhouse_rail.components import PHASES, TRAINS
from roundhouse_rail.layout import token_owner
from roundhouse_rail.routes.answer import Answer, Route, Stop
from roundhouse_rail.routes.checks import Board, check
from roundhouse_rail.routes.pieces import BONUSES, HEX_OF_FACE, PLACE_OF_STOP, SIDE_COUNT, STOP_AT
from roundhouse_rail.routes.position import Position
from roundhouse_router import graph as router

TIME_LIMIT = 5.0
"""In seconds. The boards of real games take about a thousandth of it, or less."""


def solve(position: Position, seconds: float = TIME_LIMIT) -> Answer:
    """Refuses a position that cannot exist."""
    graph = _graph(position, check(position))
    from roundhouse_router.search import best_run

    run = best_run(graph, [TRAINS[train].stops or router.UNLIMITED for train in position.trains], seconds)
    routes = [_on_the_map(route, graph, position) for route in run.routes]
    return Answer(position.name, run.revenue, run.optimal, routes, run.upper_bound)


def warm_up() -> None:
    """Pay now for all that would slow the first search."""
    solve(Position(phase="2", corporation="CPR", trains=[], tiles={}, tokens=[]))


def playable(answer: Answer | routes_pb2.Answer) -> list[pieces_pb2.Route]:
    """The routes as a move has them."""
    return [pieces_pb2.Route(train=r.train, hexes=r.hexes, revenue=r.revenue) for r in answer.routes]


def _graph(position: Position, board: Board) -> router.Graph:
    _, segment_ends, early_stops, late_stops = zip(*board.pieces.values(), strict=True)
    stops = np.frombuffer(
        bytearray().join(late_stops if PHASES[position.phase].late else early_stops), router.STOP
    )
    station, terminal = stops["station"], stops["terminal"]
    own = token_owner(position.corporation)
    for (hex, city), owners in board.owners.items():
        if own in owners:
            station[STOP_AT[hex, city]] = True
        elif NEUTRAL not in owners and len(owners) == board.pieces[hex].face.stops[city].slots:
            terminal[STOP_AT[hex, city]] = True
    return router.Graph(SIDE_COUNT, stops, np.frombuffer(bytearray().join(segment_ends), np.int32), BONUSES)


def _on_the_map(route: router.Route, graph: router.Graph, position: Position) -> Route:
    revenues = graph.stops["revenue"].tolist()
    stops = [
        Stop(hex=PLACE_OF_STOP[stop][0], index=PLACE_OF_STOP[stop][1], revenue=revenues[stop])
        for stop in route.stops
    ]
    return Route(
        train=position.trains[route.train],
        revenue=route.revenue,
        hexes=[stops[0].hex, *(HEX_OF_FACE[face] for face in route.faces)],
        stops=stops,
        bonus=route.revenue - sum(revenues[stop] for stop in route.stops),
    )
