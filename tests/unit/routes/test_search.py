"""The search by itself, on maps that are no title's."""

import random
from itertools import combinations, pairwise

import numpy as np
import pytest

from roundhouse_router.deadlines import deadline_in
from roundhouse_router.fallback import every_route
from roundhouse_router.graph import STOP, UNLIMITED, Graph, Pin
from roundhouse_router.pins import IllegalPin, pinned_routes
from roundhouse_router.search import Searcher, best_run


def graph(sides, revenues, segments, stations):
    stops = np.array([(pays, pays, 1, 0, False, i in stations) for i, pays in enumerate(revenues)], STOP)
    return Graph(sides, stops, np.array(segments, np.int32).ravel(), np.zeros((1, 1), np.int32))


def random_graph(seed):
    """Junctions, parallel lines, blocked stops, bonuses and diesel fares, far thicker than on a real map."""
    chance = random.Random(seed)
    size, sides = chance.randint(3, 7), chance.randint(5, 10)
    draw = chance.choice
    stops = [
        (draw(range(0, 60, 10)), draw([0, 1, 1, 2]), draw([0, 1, 2]), draw([0, 0, 0, 1]), draw([0, 1]))
        for _ in range(size)
    ]
    stops = [(revenue, revenue + draw([0, 0, 50]), *rest) for revenue, *rest in stops]
    ends = [(face, 2 * sides + chance.randrange(size)) for face in range(2 * sides) if chance.random() < 0.8]
    ends += [chance.sample(range(2 * sides), 2) for _ in range(sides // 2)]
    bonuses = np.array([[0, 0, 0], [0, 20, 70], [0, 70, 0]], np.int32)
    train_lengths = chance.choices([2, 3, 4, UNLIMITED], k=chance.randint(1, 3))
    return Graph(sides, np.array(stops, STOP), np.array(ends, np.int32).ravel(), bonuses), train_lengths


def brute_force(graph, train_lengths):
    """Every route for every train, by way of the most earned on each set of sides."""
    earned = {frozenset(): 0}
    for length in train_lengths:
        routes = [
            (r.revenue, {f // 2 for f in r.faces}) for r in every_route(graph, 0, length, deadline_in(60))
        ]
        for taken, so_far in list(earned.items()):
            for revenue, sides in routes:
                if not sides & taken:
                    earned[taken | sides] = max(earned.get(taken | sides, 0), so_far + revenue)
    return max(earned.values())


def assert_legal(graph, train_lengths, run):
    pins = [Pin(route.train, route.stops, route.faces) for route in run.routes]
    assert pinned_routes(graph, train_lengths, pins) == run.routes


def test_no_pruning_loses_the_best_run_of_a_random_graph():
    for seed in range(400):
        board, train_lengths = random_graph(seed)
        best, run, hurried = (
            brute_force(board, train_lengths),
            best_run(board, train_lengths, 60),
            best_run(board, train_lengths, 0),
        )
        assert (run.revenue, run.optimal, run.upper_bound) == (best, True, best), f"seed {seed}"
        assert hurried.revenue <= best <= hurried.upper_bound
        assert_legal(board, train_lengths, run)
        assert_legal(board, train_lengths, hurried)


def test_a_search_with_no_room_for_its_tables_is_still_exact():
    cramped = Searcher(memory_bytes=4096)
    for seed in range(40):
        board, train_lengths = random_graph(seed)
        run, best = cramped.best_run(board, train_lengths[:2], 60), brute_force(board, train_lengths[:2])
        assert (run.revenue, run.optimal) == (best, True), f"seed {seed}"
        assert cramped.best_run(board, train_lengths[:2], 0).upper_bound >= best
        assert_legal(board, train_lengths, run)


@pytest.mark.parametrize(
    ("pin", "fault"),
    [
        (Pin(2, [0, 1], [1]), "train"),
        (Pin(0, [0, 2], [1, 3]), "track"),
        (Pin(0, [0, 1, 0], [1, 0]), "side_twice"),
        (Pin(1, [0, 1, 2, 0], [1, 3, 5]), "stop_twice"),
        (Pin(1, [1, 2, 0], [3, 5]), "blocked"),
        (Pin(0, [1, 2], [3]), "station"),
        (Pin(0, [0, 1, 2], [1, 3]), "length"),
    ],
)
def test_a_pin_must_be_a_legal_route(pin, fault):
    triangle = graph(3, [10, 20, 30], [6, 0, 1, 7, 7, 2, 3, 8, 8, 4, 5, 6], stations={0})
    triangle.stops["terminal"][2] = True
    with pytest.raises(IllegalPin) as illegal:
        best_run(triangle, [2, 4], 60, [pin])
    assert illegal.value.fault == fault


def test_a_ring_of_more_stops_and_sides_than_a_machine_word_is_shared_out_exactly():
    size = 200
    ends = [(2 * size + i, 2 * i) for i in range(size)]
    ends += [(2 * i + 1, 2 * size + (i + 1) % size) for i in range(size)]

    run = best_run(graph(size, [10] * size, ends, stations={0}), [UNLIMITED, 70], seconds=60)

    # Both have the station, and they meet at one more stop.
    assert (run.revenue, run.optimal) == (10 * (size + 2), True)
    assert sorted(face // 2 for route in run.routes for face in route.faces) == list(range(size))


def test_a_maze_of_junctions_too_large_to_contract_still_gives_a_route_and_a_bound():
    sides = 30
    ends = [(2 * a + 1, 2 * b) for pair in combinations(range(sides), 2) for a, b in (pair, pair[::-1])]
    ends += [(2 * sides, 0), (2 * sides - 1, 2 * sides + 1)]

    run = best_run(graph(sides, [10, 20], ends, stations={0}), [2], seconds=0.1)

    assert (run.revenue, run.upper_bound) == (30, 30)
    assert all((face, onward ^ 1) in ends for face, onward in pairwise(run.routes[0].faces))


@pytest.mark.parametrize("train_lengths", [[UNLIMITED], [UNLIMITED] * 2, [3] * 20])
def test_the_time_limit_ends_a_search_that_would_take_years(train_lengths):
    pairs = list(combinations(range(25), 2))
    revenues = range(10, 270, 10)  # No track leads to the richest stop, so no run meets the simple bound.
    ends = [
        (2 * len(pairs) + pair[face], 2 * side + face) for side, pair in enumerate(pairs) for face in (0, 1)
    ]

    run = best_run(graph(len(pairs), revenues, ends, stations={0}), train_lengths, seconds=0.1)

    crossed = [face // 2 for route in run.routes for face in route.faces]
    assert len(crossed) == len(set(crossed)) > 0
    assert not run.optimal
