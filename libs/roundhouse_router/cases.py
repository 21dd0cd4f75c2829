"""The rules that join layers and pins into one run, by branch and bound around the search of a layer.

Each layer is searched by itself, and every route may count every bonus, which gives an upper bound. If the
routes break a rule of the whole run, the *case* is split so that they cannot: by which train holds a claim,
or by which layer gives up a segment of a group. Most runs need no split, or one.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from roundhouse_router.ceilings import premium
from roundhouse_router.claims import Claims
from roundhouse_router.deadlines import has_passed, share_of
from roundhouse_router.graph import Graph, Route, Run, Train
from roundhouse_router.layer import best_in_layer
from roundhouse_router.pins import NoRun
from roundhouse_router.track import rivals, taken_in_its_layer, with_closed
from roundhouse_router.workspace import Workspace

_REMEMBERED_LAYERS = 64
"""A split leaves most layers as they were, so their searches are remembered."""


class _Case(NamedTuple):
    trains: tuple[Train, ...]
    decided: int
    """The claims that have a holder."""
    closed: dict[int, int]
    """By layer, a bit for each segment. Thousands of cases may wait, so sets would be too large."""
    bound: int | None


class CaseSearch:
    def __init__(
        self, workspace: Workspace, graph: Graph, trains: Sequence[Train], pinned: list[Route], deadline: int
    ) -> None:
        if graph.required:
            amount = premium(graph, trains)
            trains = [train._replace(premium=amount) for train in trains]
        self._workspace, self._graph, self._trains, self._pinned = workspace, graph, tuple(trains), pinned
        self._deadline = deadline
        self._searched: dict[tuple[tuple[Train, ...], int], Run] = {}
        self._claims = Claims(workspace, graph, deadline)
        self._free: dict[int, list[int]] = {}
        """By layer, the trains that are not pinned."""
        for number, train in enumerate(trains):
            if all(route.train != number for route in pinned):
                self._free.setdefault(train.layer, []).append(number)

    def best_run(self) -> Run:
        best: list[Route] = []
        revenue = unproven = -1 if self._pinned else 0
        stack = [_Case(self._trains, 0, {layer: self._taken_by_pins(layer) for layer in self._free}, None)]
        while stack:
            case = stack.pop()
            if case.bound is not None and (case.bound <= revenue or has_passed(self._deadline)):
                unproven = max(unproven, case.bound)
                continue
            routes, bound = self._relaxed(case, revenue)
            if bound > revenue:
                legal = self._claims.shared_out(self._trains, self._without_clashes(routes))
                if legal is not None and (total := sum(route.revenue for route in legal)) > revenue:
                    best, revenue = legal, total
            if bound > revenue:
                if parts := list(self._split(case._replace(bound=bound), routes)):
                    stack += reversed(parts)
                else:  # The search of a layer was cut short.
                    unproven = max(unproven, bound)
        if revenue < 0:
            raise NoRun
        return Run(sorted(best), revenue, max(revenue, unproven))

    def _taken_by_pins(self, layer: int) -> int:
        taken: set[int] = set()
        for route in self._pinned:
            taken |= rivals(self._graph, route.segments)
            if self._trains[route.train].layer == layer:
                taken |= taken_in_its_layer(self._graph, route)
        return _as_bits(taken)

    def _relaxed(self, case: _Case, to_beat: int) -> tuple[list[Route], int]:
        """The pins and each layer's best routes, and a bound that is negative if the case has no run."""
        routes, bound = [*self._pinned], -sum(train.premium * train.owed.bit_count() for train in case.trains)
        for route in routes:
            bound += self._workspace.price(self._graph, case.trains[route.train], route)
        # Routes that ignore a required bonus may be no run at all, so they get only a share of the time.
        parts = len(self._free) + bool(self._graph.required & ~case.decided)
        for done, (layer, numbers) in enumerate(self._free.items()):
            trains = tuple(case.trains[number] for number in numbers)
            floor = to_beat - bound if done == len(self._free) - 1 else 0
            run = self._search_layer(
                trains, case.closed[layer], share_of(self._deadline, parts - done), floor
            )
            routes += [replace(route, train=numbers[route.train]) for route in run.routes]
            bound += run.upper_bound
        return routes, bound if case.bound is None else min(bound, case.bound)

    def _search_layer(self, trains: tuple[Train, ...], closed: int, deadline: int, floor: int) -> Run:
        if not (run := self._searched.get((trains, closed))):
            graph = with_closed(self._graph, _as_segments(closed))
            run = best_in_layer(self._workspace, graph, trains, deadline, floor)
            if len(self._searched) == _REMEMBERED_LAYERS:
                self._searched.clear()
            if run.upper_bound > floor:  # Otherwise the run may not be the layer's best.
                self._searched[trains, closed] = run
        return run

    def _without_clashes(self, routes: list[Route]) -> list[Route]:
        clashing = {later.train for _, later, _ in self._clashes(routes)}
        return [route for route in routes if route.train not in clashing]

    def _clashes(self, routes: list[Route]) -> Iterator[tuple[Route, Route, int]]:
        """Pairs of routes that use different segments of a group, with the second's segment."""
        for place, one in enumerate(routes, 1):
            layer = self._trains[one.train].layer
            others = [other for other in routes[place:] if self._trains[other.train].layer != layer]
            ruled_out = rivals(self._graph, one.segments) if others else set()
            for other in others:
                if shared := ruled_out.intersection(other.segments):
                    yield one, other, min(shared)

    def _split(self, case: _Case, routes: list[Route]) -> Iterator[_Case]:
        """Cases that together have all this one's legal runs, and each decide one thing more."""
        if clash := next(self._clashes(routes), None):
            one, other, segment = clash
            for route, segments in (other, {segment}), (one, rivals(self._graph, [segment])):
                layer = self._trains[route.train].layer
                yield case._replace(closed=case.closed | {layer: case.closed[layer] | _as_bits(segments)})
        elif claim := self._claims.in_doubt(routes, case.decided):
            unlike = {case.trains[number]: number for numbers in self._free.values() for number in numbers}
            for holder in [*(route.train for route in self._pinned), *unlike.values()]:
                trains = self._claims.with_holder(case.trains, claim, holder)
                yield case._replace(trains=trains, decided=case.decided | claim)


def _as_bits(segments: Iterable[int]) -> int:
    return sum(1 << segment for segment in segments)


def _as_segments(bits: int) -> list[int]:
    return [segment for segment, digit in enumerate(reversed(f"{bits:b}")) if digit == "1"]
