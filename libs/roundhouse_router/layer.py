"""The best run of trains in one layer, with no regard for the bonuses that concern a whole run."""

from collections.abc import Sequence
from contextlib import suppress

from roundhouse_router.ceilings import ceiling
from roundhouse_router.deadlines import has_passed, share_of
from roundhouse_router.every_route import every_route
from roundhouse_router.graph import NONE, UNLIMITED, Graph, Route, Run, Train
from roundhouse_router.track import without_track_of
from roundhouse_router.workspace import Workspace, longest_first

_SHORTER_STRETCHES = (12, 8, 4, 2)
"""Limits in sides. In a maze of junctions, a first run is searched for without the long stretches."""


def best_in_layer(workspace: Workspace, graph: Graph, trains: tuple[Train, ...], deadline: int) -> Run:
    if not trains:
        return Run([], 0, 0)
    routes, bound = workspace.search(graph, trains, deadline)
    if bound != NONE:
        return Run(routes, _revenue(routes), bound)
    try:
        return _without_trees(workspace, graph, trains, routes, deadline)
    finally:
        workspace.release_rarely_used()


def _without_trees(
    workspace: Workspace, graph: Graph, trains: tuple[Train, ...], found: list[Route], deadline: int
) -> Run:
    """Fix each route of the longest train in turn, and search around it. Slow, but exact given time."""
    longest, *rest = order = longest_first(trains)
    best = found
    if rest or not found:
        best = max(best, _greedy_run(workspace, graph, trains, order, share_of(deadline, 2)), key=_revenue)
    alone = {train: _bound_alone(workspace, graph, train, share_of(deadline, 4)) for train in set(trains)}
    bound = sum(alone[train] for train in trains)
    others = bound - alone[trains[longest]]

    def search_around(routes: list[Route], left: Graph) -> None:
        nonlocal best
        if has_passed(deadline):
            raise TimeoutError
        run = best_in_layer(workspace, left, tuple(trains[number] for number in rest), deadline)
        around = [route._replace(train=rest[route.train]) for route in run.routes]
        best = max(best, sorted(routes + around), key=_revenue)
        if not run.optimal:
            raise TimeoutError

    with suppress(TimeoutError):
        for route in every_route(graph, longest, trains[longest], deadline):
            if _revenue(best) == bound:
                break
            revenue = workspace.price(graph, trains[longest], route)
            if revenue + others > _revenue(best):
                search_around([route._replace(revenue=revenue)], without_track_of(route, graph))
        if others > _revenue(best):
            search_around([], graph)
        bound = _revenue(best)
    return Run(best, _revenue(best), bound)


def _greedy_run(
    workspace: Workspace, graph: Graph, trains: Sequence[Train], order: list[int], deadline: int
) -> list[Route]:
    """Each train in turn takes the best that is left, which needs no route tree."""
    routes: list[Route] = []
    for place, number in enumerate(order):
        until = share_of(deadline, len(order) - place)
        for max_sides in UNLIMITED, *_SHORTER_STRETCHES:
            found, bound = workspace.search(graph, (trains[number],), until, max_sides)
            if found:
                routes.append(found[0]._replace(train=number))
                graph = without_track_of(found[0], graph)
            if found or bound != NONE:
                break
    return sorted(routes)


def _bound_alone(workspace: Workspace, graph: Graph, train: Train, deadline: int) -> int:
    _, bound = workspace.search(graph, (train,), deadline)
    return ceiling(graph, train) if bound == NONE else bound


def _revenue(routes: Sequence[Route]) -> int:
    revenue = 0
    for route in routes:
        revenue += route.revenue
    return revenue
