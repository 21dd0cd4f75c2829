"""The search by itself, on maps that are not 1882's."""

import subprocess
import sys
from itertools import combinations, pairwise

import numpy as np
import pytest

from roundhouse_router.graph import STOP, UNLIMITED, Graph
from roundhouse_router.search import best_run


def graph(sides, revenues, segments, stations):
    stops = np.array([(revenue, 1, 0, False, i in stations) for i, revenue in enumerate(revenues)], STOP)
    return Graph(sides, stops, np.array(segments, np.int32).ravel(), np.zeros((1, 1), np.int32))


def test_a_ring_of_more_stops_and_sides_than_a_machine_word_is_shared_out_exactly():
    size = 200
    ends = [(2 * size + i, 2 * i) for i in range(size)]
    ends += [(2 * i + 1, 2 * size + (i + 1) % size) for i in range(size)]

    run = best_run(graph(size, [10] * size, ends, stations={0}), [UNLIMITED, 70], seconds=60)

    # Both have the station, and they meet at one more stop.
    assert (run.revenue, run.optimal) == (10 * (size + 2), True)
    assert sorted(face // 2 for route in run.routes for face in route.faces) == list(range(size))


def test_a_maze_of_junctions_too_large_to_survey_still_gives_a_route_but_no_proof():
    sides = 30
    ends = [(2 * a + 1, 2 * b) for pair in combinations(range(sides), 2) for a, b in (pair, pair[::-1])]
    ends += [(2 * sides, 0), (2 * sides - 1, 2 * sides + 1)]

    run = best_run(graph(sides, [10, 20], ends, stations={0}), [2], seconds=60)

    assert (run.revenue, run.optimal) == (30, False)
    assert all((face, onward ^ 1) in ends for face, onward in pairwise(run.routes[0].faces))


@pytest.mark.parametrize("reaches", [[UNLIMITED], [UNLIMITED] * 2, [3] * 20])
def test_the_time_limit_ends_a_search_that_would_take_years(reaches):
    pairs = list(combinations(range(25), 2))
    ends = [
        (2 * len(pairs) + pair[face], 2 * side + face) for side, pair in enumerate(pairs) for face in (0, 1)
    ]

    run = best_run(graph(len(pairs), range(10, 260, 10), ends, stations={0}), reaches, seconds=0.1)

    crossed = [face // 2 for route in run.routes for face in route.faces]
    assert len(crossed) == len(set(crossed)) > 0
    assert not run.optimal


def test_numba_is_loaded_only_for_a_search_and_celery_never():
    script = "import sys, roundhouse_operations.routing.here; print({'numba', 'celery'} & set(sys.modules))"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert loaded.stdout == "set()\n"
