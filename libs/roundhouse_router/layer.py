"""The best run of trains in one layer, with no regard for the bonuses that concern a whole run."""

from collections.abc import Sequence

from msgspec.structs import replace

from roundhouse_router.ceilings import ceiling
from roundhouse_router.deadlines import has_passed, share_of
from roundhouse_router.every_route import every_route
from roundhouse_router.graph import NONE, UNLIMITED, Graph, Route, Run, Train
from roundhouse_router.track import without_track_of
from roundhouse_router.workspace import Workspace

_SHORTER_STRETCHES = (12, 8, 4, 2)
"""Limits in sides. In a maze of junctions, a first run is searched for without the long stretches."""


def best_in_layer(
    workspace: Workspace, graph: Graph, trains: tuple[Train, ...], deadline: int, floor: int = 0
) -> Run:
    """If no run earns more than `floor`, the result is any legal run, with `floor` as its bound."""
    if not trains:
        return Run([], 0, max(floor, 0))
    max_routes = workspace.few_routes if len(trains) > 1 else UNLIMITED
    run = workspace.search(graph, trains, deadline, floor, max_routes)
    if run.upper_bound != NONE:
        return run
    try:
        return _LargeSearch(workspace, graph, trains, deadline, floor, run.routes).best_run()
    finally:
        workspace.release_rarely_used()


class _LargeSearch:
    """For trains with many routes. Most of those are too poor to be in a run that beats a greedy one."""

    def __init__(
        self,
        workspace: Workspace,
        graph: Graph,
        trains: tuple[Train, ...],
        deadline: int,
        floor: int,
        found: list[Route],
    ) -> None:
        self._workspace, self._graph, self._trains, self._deadline = workspace, graph, trains, deadline
        self._best, self._to_beat = found, max(floor, _revenue(found))

    def best_run(self) -> Run:
        trains, deadline = self._trains, self._deadline
        alone = {
            train: self._alone(self._graph, train, share_of(deadline, 6)) for train in dict.fromkeys(trains)
        }
        most = [alone[train].upper_bound for train in trains]
        order = sorted(range(len(trains)), key=most.__getitem__, reverse=True)
        self._offer(self._greedy_run(order, alone[trains[order[0]]], share_of(deadline, 2)))
        bound = sum(most)
        if bound > self._to_beat:
            slack = bound - self._to_beat
            pruned = tuple(train._replace(floor=alone[train].upper_bound - slack) for train in trains)
            run = self._workspace.search(self._graph, pruned, deadline, self._to_beat)
            self._offer(run.routes)
            if run.upper_bound != NONE:
                bound = min(bound, run.upper_bound)
            elif self._search_without_trees(order, bound - most[order[0]], bound):
                bound = 0
        return Run(self._best, _revenue(self._best), max(bound, self._to_beat))

    def _offer(self, routes: list[Route]) -> None:
        self._best = max(self._best, sorted(routes), key=_revenue)
        self._to_beat = max(self._to_beat, _revenue(routes))

    def _alone(self, graph: Graph, train: Train, deadline: int) -> Run:
        """The best route of one train, which needs no route tree."""
        run = self._workspace.search(graph, (train,), deadline)
        if run.upper_bound != NONE:
            return run
        for max_sides in _SHORTER_STRETCHES:
            if not run.routes:
                run = self._workspace.search(graph, (train,), deadline, max_sides=max_sides)
        return replace(run, upper_bound=ceiling(graph, train))

    def _greedy_run(self, order: list[int], first: Run, deadline: int) -> list[Route]:
        """Each train in turn takes the best that is left."""
        routes, graph, run = [], self._graph, first
        for place, number in enumerate(order):
            if place:
                graph = without_track_of(run.routes[0], graph) if run.routes else graph
                run = self._alone(graph, self._trains[number], share_of(deadline, len(order) - place))
            routes += [replace(route, train=number) for route in run.routes]
        return routes

    def _search_without_trees(self, order: list[int], others: int, bound: int) -> bool:
        """Fix each route of the richest train in turn, and search around it. False if time runs out."""
        number, *rest = order
        graph, train = self._graph, self._trains[number]
        try:
            for route in every_route(graph, number, train, self._deadline):
                revenue = self._workspace.price(graph, train, route)
                if revenue + others > self._to_beat:
                    self._search_around(
                        [replace(route, revenue=revenue)], without_track_of(route, graph), rest
                    )
                if self._to_beat >= bound:
                    break
            if others > self._to_beat:
                self._search_around([], graph, rest)
        except TimeoutError:
            return False
        return True

    def _search_around(self, fixed: list[Route], left: Graph, rest: list[int]) -> None:
        if has_passed(self._deadline):
            raise TimeoutError
        trains, floor = tuple(self._trains[number] for number in rest), self._to_beat - _revenue(fixed)
        run = best_in_layer(self._workspace, left, trains, self._deadline, floor)
        self._offer(fixed + [replace(route, train=rest[route.train]) for route in run.routes])
        if run.upper_bound > max(run.revenue, floor):
            raise TimeoutError


def _revenue(routes: Sequence[Route]) -> int:
    return sum(route.revenue for route in routes)
