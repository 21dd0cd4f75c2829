"""The best run of some trains on a graph. Importing this loads Numba."""

import mmap
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from roundhouse_router.clock import deadline_in, share_of
from roundhouse_router.fallback import ceiling, every_route
from roundhouse_router.graph import NONE, STOP, UNLIMITED, Graph, Pin, Route, Run
from roundhouse_router.memory import FIRST_WORD
from roundhouse_router.pins import pinned_routes, without_track_of
from roundhouse_router.stages import HEAD, run_stages

MEMORY_BYTES = 24 * 2**20
_USUAL_BYTES = 4 * 2**20
_SHORTER_STRETCHES = (12, 8, 4, 2)
"""In sides. In a maze of junctions, a first run is looked for without the long stretches."""


class Searcher:
    """Owns the memory for one search at a time, and keeps no result from one to the next."""

    def __init__(self, memory_bytes: int = MEMORY_BYTES) -> None:
        _compile()
        self._block = mmap.mmap(-1, memory_bytes, flags=mmap.MAP_PRIVATE)
        self._memory = np.frombuffer(self._block, np.int64)
        self._memory[: _USUAL_BYTES // 8] = 0  # The system hands out a page only when it is first touched.
        self._words = self._memory.data

    def best_run(
        self, graph: Graph, reaches: Sequence[int], seconds: float, pinned: Sequence[Pin] = ()
    ) -> Run:
        deadline = deadline_in(seconds)
        if not pinned:
            return self._search(graph, reaches, deadline)
        return self._around(pinned_routes(graph, reaches, pinned), graph, reaches, deadline)

    def _search(self, graph: Graph, reaches: Sequence[int], deadline: int) -> Run:
        if not reaches:
            return Run([], True, 0)
        routes, revenue, bound = self._run_stages(graph, reaches, UNLIMITED, deadline)
        if bound != NONE:
            return Run(routes, revenue == bound, bound)
        return self._without_list(graph, reaches, routes, deadline)

    def _run_stages(
        self, graph: Graph, reaches: Sequence[int], longest: int, deadline: int
    ) -> tuple[list[Route], int, int]:
        """Legal routes, their revenue, and an upper bound or NONE."""
        sides, stops, segment_ends, bonuses = graph
        trains = np.array(reaches, np.int64)
        try:
            bound = run_stages(sides, stops, segment_ends, bonuses, trains, longest, deadline, self._memory)
        except MemoryError:
            return [], 0, NONE
        words, routes, total, line = self._words, [], 0, FIRST_WORD
        for train in range(len(reaches)):
            first_stop = line + HEAD
            first_face = first_stop + len(stops)
            if revenue := words[line]:
                called = words[first_stop : first_stop + words[line + 1]].tolist()
                faces = words[first_face : first_face + words[line + 2]].tolist()
                routes.append(Route(train, revenue, called, faces))
                total += revenue
            line = first_face + sides
        return routes, total, bound

    def _around(self, kept: list[Route], graph: Graph, reaches: Sequence[int], deadline: int) -> Run:
        idle = sorted(set(range(len(reaches))) - {route.train for route in kept})
        rest = self._search(without_track_of(kept, graph), [reaches[train] for train in idle], deadline)
        routes = kept + [route._replace(train=idle[route.train]) for route in rest.routes]
        return Run(sorted(routes), rest.optimal, rest.upper_bound + _revenue(kept))

    def _without_list(self, graph: Graph, reaches: Sequence[int], found: list[Route], deadline: int) -> Run:
        """Pin each route of the longest train in turn, and search around it. Slow, but exact given time."""
        trains = sorted(range(len(reaches)), key=lambda train: -reaches[train])
        best = found
        if len(trains) > 1 or not found:
            best = max(best, self._one_by_one(graph, reaches, trains, share_of(deadline, 2)), key=_revenue)
        alone = {reach: self._most_alone(graph, reach, share_of(deadline, 4)) for reach in set(reaches)}
        bound = sum(alone[reach] for reach in reaches)
        others = bound - alone[reaches[trains[0]]]
        with suppress(TimeoutError):
            for route in every_route(graph, trains[0], reaches[trains[0]], deadline):
                if _revenue(best) == bound:
                    break
                if route.revenue + others > _revenue(best):
                    run = self._around([route], graph, reaches, deadline)
                    best = max(best, run.routes, key=_revenue)
                    if not run.optimal:
                        raise TimeoutError
            # No run needs the longest train idle: it could take over the route of any other.
            bound = _revenue(best)
        if len(self._block) > _USUAL_BYTES:  # Give the rarely used pages back.
            self._block.madvise(mmap.MADV_DONTNEED, _USUAL_BYTES)
        return Run(best, _revenue(best) == bound, bound)

    def _one_by_one(
        self, graph: Graph, reaches: Sequence[int], trains: list[int], deadline: int
    ) -> list[Route]:
        """Each train in turn takes the best that is left, which needs no list."""
        routes: list[Route] = []
        for place, train in enumerate(trains):
            left, until = without_track_of(routes, graph), share_of(deadline, len(trains) - place)
            for longest in UNLIMITED, *_SHORTER_STRETCHES:
                found, _, bound = self._run_stages(left, [reaches[train]], longest, until)
                if found or bound != NONE:
                    routes += [route._replace(train=train) for route in found]
                    break
        return sorted(routes)

    def _most_alone(self, graph: Graph, reach: int, deadline: int) -> int:
        _, _, bound = self._run_stages(graph, [reach], UNLIMITED, deadline)
        return ceiling(graph, reach) if bound == NONE else bound


class _PerThread(threading.local):
    searcher: Searcher | None = None


_thread = _PerThread()


def best_run(graph: Graph, reaches: Sequence[int], seconds: float, pinned: Sequence[Pin] = ()) -> Run:
    """The routes that earn most together, for trains of these reaches. Ties always break the same way.

    If the time runs out, the routes are still legal but the run is not `optimal`.
    Raises `IllegalPin` for a pin that cannot be run.
    """
    return own_searcher().best_run(graph, reaches, seconds, pinned)


def own_searcher() -> Searcher:
    """This thread's. The first call compiles the search, before any deadline starts."""
    _thread.searcher = _thread.searcher or Searcher()
    return _thread.searcher


def had_to_compile() -> bool:
    """This process found no cached search, and so holds the compiler's memory for as long as it lives."""
    dispatcher: Any = run_stages
    return bool(dispatcher.stats.cache_misses)


@cache
def _compile() -> None:
    """Or load from the cache."""
    stops, ends, bonuses = np.zeros(0, STOP), np.zeros(0, np.int32), np.zeros((1, 1), np.int32)
    run_stages(0, stops, ends, bonuses, np.ones(1, np.int64), 0, 0, np.empty(2**19, np.int64))


def _revenue(routes: Sequence[Route]) -> int:
    return sum(route.revenue for route in routes)
