"""The best run of some trains on a graph. Importing this loads Numba."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from roundhouse_router.clock import deadline_in, share_of
from roundhouse_router.combining import combine
from roundhouse_router.graph import NONE, STOP, Graph, Pin, Route, Run
from roundhouse_router.listing import Listing, best_route, list_routes
from roundhouse_router.network import Network, contract
from roundhouse_router.pins import pinned_routes, without_track_of


def best_run(graph: Graph, reaches: Sequence[int], seconds: float, pinned: Sequence[Pin] = ()) -> Run:
    """The routes that earn most together, for trains of these reaches. Ties always break the same way.

    If the time or the fixed memory runs out, the routes are still legal but the run is not `optimal`.
    """
    warm_up()
    kept = pinned_routes(graph, reaches, pinned)
    idle = sorted(set(range(len(reaches))) - {pin.train for pin in pinned})
    rest = _search(without_track_of(kept, graph), [reaches[train] for train in idle], deadline_in(seconds))
    routes = kept + [route._replace(train=idle[route.train]) for route in rest.routes]
    return Run(sorted(routes), rest.optimal, rest.upper_bound + sum(route.revenue for route in kept))


@cache
def warm_up() -> None:
    """Compile the search or load it from its cache, so that no deadline pays for that."""
    stops = np.array([(10, 1, 0, False, True), (10, 1, 0, False, False)], STOP)
    two_towns = Graph(1, stops, np.array([2, 0, 1, 3], np.int32), np.zeros((1, 1), np.int32))
    _search(two_towns, [2, 2], deadline_in(60))


def _search(graph: Graph, reaches: Sequence[int], deadline: int) -> Run:
    network = contract(graph)
    trains = sorted(range(len(reaches)), key=reaches.__getitem__)
    listing = list_routes(network, max(reaches), share_of(deadline, 2)) if len(trains) > 1 else None
    if listing is None:
        routes, proven = _one_by_one(network, trains, reaches, deadline)
    else:
        rows, proven = combine(listing, sorted(reaches), deadline)
        chosen = zip(trains, rows, strict=True)
        routes = [_trace(network, listing, row, train) for train, row in chosen if row is not None]
    if proven and network.complete:
        return Run(sorted(routes), True, sum(route.revenue for route in routes))
    return Run(sorted(routes), False, len(reaches) * int(graph.stops["revenue"].sum() + graph.bonuses.max()))


def _one_by_one(
    network: Network, trains: list[int], reaches: Sequence[int], deadline: int
) -> tuple[list[Route], bool]:
    """Let each train, longest first, take the best that is left. That needs no list, and is exact for one."""
    routes, taken, finished = [], None, True
    for waiting in range(len(trains), 0, -1):
        train = trains[waiting - 1]
        found, finished = best_route(network, reaches[train], taken, share_of(deadline, waiting))
        if len(found.routes):
            routes.append(_trace(network, found, len(found.routes) - 1, train))
            taken = found.claims[-1]
    return routes, finished and len(trains) <= 1


def _trace(network: Network, listing: Listing, row: int, train: int) -> Route:
    """Spell out a listed route, from the end of one arm through its station to the end of the other."""
    revenue = listing.routes.item(row)[0]
    stretches = []
    while row != NONE:
        _, _, row, stretch = listing.routes.item(row)
        stretches.append(stretch)
    stops: list[int] = []
    faces: list[int] = []
    for stretch in reversed(stretches):
        origin, target, _ = network.stretches.item(stretch)
        if not stops:
            stops = [origin]
        elif origin != stops[-1]:  # The second arm starts, so turn the first to end at the station.
            stops, faces = stops[::-1], [face ^ 1 for face in reversed(faces)]
        stops.append(target)
        faces += network.faces(stretch)
    return Route(train, revenue, stops, faces)
