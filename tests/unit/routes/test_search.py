"""The search by itself, in the parts of it that only a large graph would reach."""

import tracemalloc
from itertools import combinations, pairwise

import pytest

from roundhouse import Refusal, best_run_on_graph
from roundhouse_kernel.json_codec import to_document
from roundhouse_router import cases, search
from roundhouse_router.workspace import Workspace
from roundhouse_routing.rules.graphs.solving import GraphSearch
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
    """Ten batches make up the long run, so that each keeps well within a test's time limit."""
    return [
        range(usual),
        *(pytest.param(range(usual + n, long, 10), marks=pytest.mark.long) for n in range(10)),
    ]


@pytest.fixture
def use_workspace(monkeypatch):
    return lambda settings: monkeypatch.setattr(search._thread, "workspace", Workspace(**settings))


@pytest.mark.parametrize("batch", seeds(30, 1500))
def test_no_pruning_loses_the_best_run_of_a_random_graph(use_workspace, batch):
    use_workspace(EAGER)
    for seed in batch:
        graph = random_graph(10**6 + seed)
        best, hurried = brute_force(graph), legal_answer(graph | {"time_limit_ms": 1})

        assert proven_revenue(graph) == best, seed
        assert hurried is None or hurried["revenue"] <= best <= hurried["upper_bound"], seed


@pytest.mark.parametrize("batch", seeds(30, 500))
def test_a_search_with_no_room_for_its_tables_proves_only_what_is_true(use_workspace, batch):
    """It is slow enough to run out of time on a few of these graphs, and its bound must then hold."""
    use_workspace(CRAMPED)
    proven = 0
    for seed in batch:
        graph = random_graph(10**6 + seed)
        best, answers = brute_force(graph), [legal_answer(graph | {"time_limit_ms": ms}) for ms in (1, 1000)]

        for answer in filter(None, answers):
            assert answer["revenue"] <= best <= answer["upper_bound"], seed
        proven += bool(answers[-1] and answers[-1]["optimal"])
    assert proven > len(batch) / 2


@pytest.mark.parametrize("batch", seeds(10, 200))
def test_no_pruning_loses_the_best_run_of_a_random_board(use_workspace, batch):
    """A few boards with three long trains outlast the time limit, so runs are compared with bounds."""
    boards, answers = [random_board(10**6 + seed) | {"time_limit_ms": 1000} for seed in batch], []
    for settings in NEVER, EAGER:
        use_workspace(settings)
        answers.append([legal_answer(board) for board in boards])

    pairs = list(zip(*answers, strict=True))
    for pair in pairs:
        assert max(each["revenue"] for each in pair) <= min(each["upper_bound"] for each in pair), pair
    assert sum(plain["optimal"] and pruned["optimal"] for plain, pruned in pairs) > len(pairs) / 2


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


OVERDUE = -1
"""A time limit, in seconds, that has passed by more than the search may overrun it."""


def test_an_overdue_search_starts_no_layer_and_keeps_a_true_bound():
    for graph in map(random_graph, range(30)):
        try:
            answer = to_document(GraphSearch(graph).solve(OVERDUE))
        except Refusal as refusal:
            assert refusal.code == "graph_no_run" and graph["pinned"]
            continue

        check(graph, answer)
        assert brute_force(graph) <= answer["upper_bound"]
        assert {route["train"] for route in answer["routes"]} == {p["train"] for p in graph.get("pinned", ())}


def test_the_time_limit_ends_the_contraction_of_thousands_of_long_stretches():
    """Preparing them takes about a second, after which the one train's best route is plain at once."""
    sides = [f"e{n}" for n in range(3900)]
    stops = [{"id": str(n), "revenue": n, "station": n == 0, "blocked": True} for n in range(1000)]
    segments = [{"ends": pair, "revenue": 1} for pair in pairwise(["0", *sides])]
    segments += [{"ends": [sides[-1], str(1 + n % 999)], "hex": "last"} for n in range(4000)]
    graph = {"stops": stops, "sides": sides, "segments": segments, "trains": [{}]}

    answer = GraphSearch(graph).solve(-0.24)

    assert not answer.routes and answer.upper_bound >= 3900 + 999


def test_an_overdue_search_chooses_a_pins_paid_stops_for_few_of_the_sets_of_its_bonuses(monkeypatch):
    graph = line_graph("A", "B") | {"trains": [{"pay": 1}], "pinned": [{"train": 0, "segments": [0]}]}
    graph["bonuses"] = [{"amount": 1, "once": True}] * 8
    priced, price = [], Workspace.price
    monkeypatch.setattr(Workspace, "price", lambda *given: priced.append(given) or price(*given))

    assert GraphSearch(graph).solve(OVERDUE).revenue == 10 + 8
    assert len(priced) < 16


def test_a_long_route_pays_a_poor_station_and_the_poor_stops_whose_bonuses_are_worth_it():
    graph = line_graph(*map(str, range(60))) | {"trains": [{"pay": 40, "min_stops": 60}]}
    for revenue, stop in enumerate(graph["stops"]):
        stop["revenue"] = revenue
    graph["bonuses"] = [{"via": [[id]], "amount": n} for id, n in [("1", 100), ("2", 5), ("59", 7)]]

    assert best_run_on_graph(graph).revenue == 0 + 1 + sum(range(22, 60)) + 100 + 7


def test_waiting_cases_take_little_memory(monkeypatch):
    """Each of two layers would take its own track of one group, so the cases nest as deep as it is large."""
    stops = [{"id": "A", "station": True}, {"id": "B"}]
    segments = [
        {"ends": ["A", "B"], "revenue": 1 + n, "groups": ["g"], "length_by_train": {"ab"[n % 2]: 9}}
        for n in range(100)
    ]
    trains = [{"name": name, "length": 2, "layer": layer} for layer, name in enumerate("ab")]
    graph = GraphSearch({"stops": stops, "segments": segments, "trains": trains})
    monkeypatch.setattr(cases, "_REMEMBERED_LAYERS", 1)
    search.thread_workspace()

    tracemalloc.start()
    try:
        answer, (_, peak) = graph.solve(), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert (answer.revenue, answer.optimal) == (100, True)
    assert peak < 120_000
