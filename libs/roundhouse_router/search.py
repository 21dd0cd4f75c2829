"""The best run of some trains on a graph. Importing this loads Numba."""

import mmap
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from roundhouse_router.arena import FIRST_WORD
from roundhouse_router.deadlines import deadline_in, share_of
from roundhouse_router.fallback import every_route, loose_upper_bound
from roundhouse_router.graph import NONE, STOP, UNLIMITED, Graph, Pin, Route, Run
from roundhouse_router.pins import pinned_routes, without_track_of
from roundhouse_router.stages import HEADER_WORDS, run_stages

MEMORY_BYTES = 24 * 2**20
_RESIDENT_BYTES = 4 * 2**20
_SHORTER_STRETCHES = (12, 8, 4, 2)
"""Limits in sides. In a maze of junctions, a first run is searched for without the long stretches."""


class Searcher:
    """Owns the memory for one search at a time, and keeps no result from one to the next."""

    def __init__(self, memory_bytes: int = MEMORY_BYTES) -> None:
        _compile()
        self._block = mmap.mmap(-1, memory_bytes, flags=mmap.MAP_PRIVATE)
        self._memory = np.frombuffer(self._block, np.int64)
        self._memory[: _RESIDENT_BYTES // 8] = 0  # The kernel maps a page only when it is first touched.
        self._words = self._memory.data

    def best_run(
        self, graph: Graph, train_lengths: Sequence[int], seconds: float, pinned: Sequence[Pin] = ()
    ) -> Run:
        deadline = deadline_in(seconds)
        if not pinned:
            return self._search(graph, train_lengths, deadline)
        return self._search_around(
            pinned_routes(graph, train_lengths, pinned), graph, train_lengths, deadline
        )

    def _search(self, graph: Graph, train_lengths: Sequence[int], deadline: int) -> Run:
        if not train_lengths:
            return Run([], True, 0)
        routes, revenue, bound = self._run_stages(graph, train_lengths, UNLIMITED, deadline)
        if bound != NONE:
            return Run(routes, revenue == bound, bound)
        return self._search_without_trees(graph, train_lengths, routes, deadline)

    def _run_stages(
        self, graph: Graph, train_lengths: Sequence[int], max_sides: int, deadline: int
    ) -> tuple[list[Route], int, int]:
        """Legal routes, their revenue, and an upper bound or NONE."""
        sides, stops, segment_ends, bonuses = graph
        trains = np.array(train_lengths, np.int64)
        try:
            bound = run_stages(sides, stops, segment_ends, bonuses, trains, max_sides, deadline, self._memory)
        except MemoryError:
            return [], 0, NONE
        words, routes, total, offset = self._words, [], 0, FIRST_WORD
        for train in range(len(train_lengths)):
            first_stop = offset + HEADER_WORDS
            first_face = first_stop + len(stops)
            if revenue := words[offset]:
                called = words[first_stop : first_stop + words[offset + 1]].tolist()
                faces = words[first_face : first_face + words[offset + 2]].tolist()
                routes.append(Route(train, revenue, called, faces))
                total += revenue
            offset = first_face + sides
        return routes, total, bound

    def _search_around(
        self, pinned: list[Route], graph: Graph, train_lengths: Sequence[int], deadline: int
    ) -> Run:
        idle = sorted(set(range(len(train_lengths))) - {route.train for route in pinned})
        rest = self._search(
            without_track_of(pinned, graph), [train_lengths[train] for train in idle], deadline
        )
        routes = pinned + [route._replace(train=idle[route.train]) for route in rest.routes]
        return Run(sorted(routes), rest.optimal, rest.upper_bound + _revenue(pinned))

    def _search_without_trees(
        self, graph: Graph, train_lengths: Sequence[int], found: list[Route], deadline: int
    ) -> Run:
        """Pin each route of the longest train in turn, and search around it. Slow, but exact given time."""
        trains = sorted(range(len(train_lengths)), key=lambda train: -train_lengths[train])
        best = found
        if len(trains) > 1 or not found:
            best = max(
                best, self._greedy_run(graph, train_lengths, trains, share_of(deadline, 2)), key=_revenue
            )
        alone = {
            length: self._bound_alone(graph, length, share_of(deadline, 4)) for length in set(train_lengths)
        }
        bound = sum(alone[length] for length in train_lengths)
        others = bound - alone[train_lengths[trains[0]]]
        with suppress(TimeoutError):
            for route in every_route(graph, trains[0], train_lengths[trains[0]], deadline):
                if _revenue(best) == bound:
                    break
                if route.revenue + others > _revenue(best):
                    run = self._search_around([route], graph, train_lengths, deadline)
                    best = max(best, run.routes, key=_revenue)
                    if not run.optimal:
                        raise TimeoutError
            # No run needs the longest train idle: it could take over the route of any other.
            bound = _revenue(best)
        if len(self._block) > _RESIDENT_BYTES:  # Give the rarely used pages back.
            self._block.madvise(mmap.MADV_DONTNEED, _RESIDENT_BYTES)
        return Run(best, _revenue(best) == bound, bound)

    def _greedy_run(
        self, graph: Graph, train_lengths: Sequence[int], trains: list[int], deadline: int
    ) -> list[Route]:
        """Each train in turn takes the best that is left, which needs no route tree."""
        routes: list[Route] = []
        for place, train in enumerate(trains):
            left, until = without_track_of(routes, graph), share_of(deadline, len(trains) - place)
            for max_sides in UNLIMITED, *_SHORTER_STRETCHES:
                found, _, bound = self._run_stages(left, [train_lengths[train]], max_sides, until)
                if found or bound != NONE:
                    routes += [route._replace(train=train) for route in found]
                    break
        return sorted(routes)

    def _bound_alone(self, graph: Graph, length: int, deadline: int) -> int:
        _, _, bound = self._run_stages(graph, [length], UNLIMITED, deadline)
        return loose_upper_bound(graph, length) if bound == NONE else bound


class _PerThread(threading.local):
    searcher: Searcher | None = None


_thread = _PerThread()


def best_run(graph: Graph, train_lengths: Sequence[int], seconds: float, pinned: Sequence[Pin] = ()) -> Run:
    """The routes that earn most together, for trains of these lengths. Ties always break the same way.

    If the time runs out, the routes are still legal but the run is not `optimal`.
    Raises `IllegalPin` for a pin that cannot be run.
    """
    return thread_searcher().best_run(graph, train_lengths, seconds, pinned)


def thread_searcher() -> Searcher:
    """This thread's searcher. The first call compiles the search, before any deadline starts."""
    _thread.searcher = _thread.searcher or Searcher()
    return _thread.searcher


def had_to_compile() -> bool:
    """Whether this process found no cached search, and so holds the compiler's memory until it exits."""
    dispatcher: Any = run_stages
    return bool(dispatcher.stats.cache_misses)


@cache
def _compile() -> None:
    """Compile the search, or load it from the cache."""
    stops, ends, bonuses = np.zeros(0, STOP), np.zeros(0, np.int32), np.zeros((1, 1), np.int32)
    run_stages(0, stops, ends, bonuses, np.ones(1, np.int64), 0, 0, np.empty(2**19, np.int64))


def _revenue(routes: Sequence[Route]) -> int:
    return sum(route.revenue for route in routes)
