"""The search by itself, in the parts of it that only a large graph would reach."""

from itertools import combinations, pairwise

import pytest

from roundhouse import best_run_on_graph
from roundhouse_kernel.json_codec import to_document
from roundhouse_router import search
from roundhouse_router.workspace import Workspace
from tests.support.routes.boards import line_graph
from tests.support.routes.graph_answers import legal_answer, proven_revenue
from tests.support.routes.graph_referee import brute_force, check
from tests.support.routes.graphs import random_board, random_graph

EAGER = {"routes_per_bound": 0, "few_routes": 0}
"""Prunes from the first route on, as the search otherwise does only when a tree has proved large."""
NEVER = {"routes_per_bound": 2**40, "few_routes": 2**40}
CRAMPED = {"memory_bytes": 4096}
"""No room for the tables, so routes are listed in Python."""


def seeds(usual, long):
    return [range(usual), pytest.param(range(usual, long), marks=pytest.mark.long)]


@pytest.fixture
def use_workspace(monkeypatch):
    return lambda settings: monkeypatch.setattr(search._thread, "workspace", Workspace(**settings))


@pytest.mark.parametrize("batch", seeds(30, 3000))
@pytest.mark.parametrize("settings", [EAGER, CRAMPED], ids=["eager", "cramped"])
def test_no_pruning_loses_the_best_run_of_a_random_graph(use_workspace, settings, batch):
    use_workspace(settings)
    for seed in batch:
        graph = random_graph(10**6 + seed)
        best, hurried = brute_force(graph), legal_answer(graph | {"time_limit_ms": 1})

        assert proven_revenue(graph) == best, seed
        assert hurried is None or hurried["revenue"] <= best <= hurried["upper_bound"], seed


@pytest.mark.parametrize("batch", seeds(10, 500))
def test_no_pruning_loses_the_best_run_of_a_random_board(use_workspace, batch):
    boards, revenues = [random_board(10**6 + seed) for seed in batch], []
    for settings in NEVER, EAGER:
        use_workspace(settings)
        revenues.append([proven_revenue(board) for board in boards])

    assert revenues[0] == revenues[1]


def test_a_ring_of_more_stops_and_sides_than_a_machine_word_is_shared_out_exactly():
    ring = line_graph(*map(str, range(200)))
    ring["segments"].append({"ends": ["199", "0"]})

    answer = best_run_on_graph(ring | {"trains": [{}, {"length": 70}]})

    # Both have the station, and they meet at one more stop.
    assert (answer.revenue, answer.optimal) == (10 * 202, True)
    assert sorted(segment for route in answer.routes for segment in route.segments) == list(range(200))


def test_a_maze_of_junctions_too_large_to_contract_still_gives_a_route_and_a_bound():
    sides = [str(side) for side in range(30)]
    segments = [{"ends": [a, b], "hex": str((int(a) + int(b)) % 2)} for a, b in combinations(sides, 2)]
    segments += [{"ends": ["A", "0"], "hex": "0"}, {"ends": ["29", "B"], "hex": "0"}]
    stops = [{"id": "A", "revenue": 10, "station": True}, {"id": "B", "revenue": 20}]
    maze = {"stops": stops, "sides": sides, "segments": segments, "trains": [{"name": "2", "length": 2}]}

    answer = legal_answer(maze | {"time_limit_ms": 100})

    assert (answer["revenue"], answer["upper_bound"]) == (30, 30)


def complete_graph(size):
    """Every two stops are joined, but no track leads to the richest, so no run meets the simple bound."""
    stops = [{"id": str(n), "revenue": 10 * n + 10, "station": n == 0} for n in range(size + 1)]
    return {"stops": stops, "segments": [{"ends": [str(a), str(b)]} for a, b in combinations(range(size), 2)]}


@pytest.mark.parametrize("trains", [[{}], [{}] * 2, [{"length": 9}] * 8, [{"layer": 1}, {"pay": 20}]])
@pytest.mark.parametrize("bonus", [{}, {"once": True, "per_stop": True}, {"required": True}])
def test_the_time_limit_ends_a_search_that_would_take_years(trains, bonus):
    graph = complete_graph(25) | {
        "trains": [{"name": "any"} | train for train in trains],
        "time_limit_ms": 30,
    }
    # The two cannot both be earned, which no bound sees.
    graph["bonuses"] = [{"ends": list(ends), "amount": 10} for ends in pairwise("123")]
    graph["bonuses"].append({"amount": 1} | bonus)

    answer = to_document(best_run_on_graph(graph))

    if "pay" not in trains[-1]:  # The referee would try every choice of paid stops.
        check(graph, answer)
    assert 0 < answer["revenue"] < answer["upper_bound"] and not answer["optimal"]
