"""The memory of the compiled search, and the calls into it. Importing this loads Numba."""

import mmap
from functools import cache, lru_cache
from struct import Struct
from typing import Any

import numpy as np

from roundhouse_router.deadlines import deadline_in
from roundhouse_router.graph import BONUS, NONE, STOP, TRAIN, UNLIMITED, Array, Graph, Route, Run, Train
from roundhouse_router.report import read_run
from roundhouse_router.stages import price_stops, run_stages

MEMORY_BYTES = 24 * 2**20
_RESIDENT_BYTES = 4 * 2**20
ROUTES_PER_BOUND = 4096
"""A bound costs as much as listing hundreds of routes, so a branch is bounded only once it proves large."""
FEW_ROUTES = 2**15
"""Listing this many takes about as long as finding out which routes need not be listed."""

_pack_train = Struct(f"={TRAIN.itemsize // 8}q").pack


class Workspace:
    """Serves one search at a time, and keeps no result from one to the next."""

    def __init__(
        self,
        memory_bytes: int = MEMORY_BYTES,
        routes_per_bound: int = ROUTES_PER_BOUND,
        few_routes: int = FEW_ROUTES,
    ) -> None:
        _compile()
        self._routes_per_bound, self.few_routes = routes_per_bound, few_routes
        self._block = mmap.mmap(-1, memory_bytes, flags=mmap.MAP_PRIVATE)
        self._memory = np.frombuffer(self._block, np.int64)
        self._memory[: _RESIDENT_BYTES // 8] = 0  # The kernel maps a page only when it is first touched.
        self._words = self._memory.data

    def search(
        self,
        graph: Graph,
        trains: tuple[Train, ...],
        deadline: int,
        floor: int = 0,
        max_routes: int = UNLIMITED,
        max_sides: int = UNLIMITED,
    ) -> Run:
        """A legal run for trains of one layer. It has no bound unless all routes could be listed."""
        sides, stops, segment_ends, bonuses, stop_groups, segment_groups, segments, _, _ = graph
        try:
            bound = run_stages(
                sides,
                stops,
                segment_ends,
                bonuses,
                stop_groups,
                segment_groups,
                segments,
                _train_table(trains),
                floor,
                max_sides,
                max_routes,
                self._routes_per_bound,
                deadline,
                self._memory,
            )
        except (MemoryError, TimeoutError):
            return Run([], 0, NONE)
        return read_run(self._words, len(trains), bound)

    def price(self, graph: Graph, train: Train, route: Route) -> int:
        """What the train earns on a route that is legal for it."""
        stops = np.array(route.stops, np.int64)
        revenue = price_stops(graph.stops, graph.bonuses, _train_table((train,)), stops, self._memory)
        if graph.segments.size:
            revenue += sum(graph.segments[train.tariff]["revenue"][route.segments].tolist())
        return revenue

    def release_rarely_used(self) -> None:
        if len(self._block) > _RESIDENT_BYTES:
            self._block.madvise(mmap.MADV_DONTNEED, _RESIDENT_BYTES)


def had_to_compile() -> bool:
    """Whether this process found no cached search, and so holds the compiler's memory until it exits."""
    dispatcher: Any = run_stages
    return bool(dispatcher.stats.cache_misses)


@lru_cache(1024)
def _train_table(trains: tuple[Train, ...]) -> Array:
    """Longest first. Like trains are adjacent, and in the order given."""
    rows, before = [], None
    for number in sorted(range(len(trains)), key=trains.__getitem__, reverse=True)[::-1]:
        rows.append(_pack_train(number, trains[number] == before, *trains[number]))
        before = trains[number]
    return np.frombuffer(b"".join(rows[::-1]), TRAIN)


@cache
def _compile() -> None:
    """Compile the search, or load it from the cache."""
    graph = Graph(0, np.zeros((1, 1), STOP), np.zeros(0, np.int32), np.zeros((1, 0), BONUS))
    trains, arena = _train_table((Train(),)), np.empty(2**19, np.int64)
    run_stages(*graph[:7], trains, 0, 0, 1, 0, deadline_in(3600), arena)
    price_stops(graph.stops, graph.bonuses, trains, np.zeros(1, np.int64), arena)
