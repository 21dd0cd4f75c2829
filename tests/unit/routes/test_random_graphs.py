"""The search, with all its pruning, against brute force on random graphs that mix every field."""

import pytest

from roundhouse_proto.routes.v1.graph_pb2 import Graph
from tests.support.routes.boards import example_graph
from tests.support.routes.graph_answers import legal_answer, proven_revenue
from tests.support.routes.graph_referee import brute_force, check
from tests.support.routes.graphs import random_board, random_graph, shuffled


def batches(size, usual, long):
    """Ranges of seeds. The first `usual` of them run by default."""
    return [
        pytest.param(
            range(n * size, (n + 1) * size), id=f"from {n * size}", marks=[pytest.mark.long] * (n >= usual)
        )
        for n in range(usual + long)
    ]


@pytest.mark.parametrize("seeds", batches(200, usual=1, long=49))
def test_the_best_run_equals_brute_force(seeds):
    for graph in map(random_graph, seeds):
        best, hurried = brute_force(graph), legal_answer(graph | {"time_limit_ms": 1})

        assert proven_revenue(graph) == best, graph["name"]
        assert hurried is None or hurried["revenue"] <= best <= hurried["upper_bound"], graph["name"]


@pytest.mark.parametrize("seeds", batches(10, usual=1, long=19))
def test_no_bound_on_a_board_is_below_a_run_found_in_another_order_or_time(seeds):
    """A proven answer's bound is its revenue, so those must be equal. A few boards are too hard to prove."""
    for seed in seeds:
        board = random_board(seed) | {"time_limit_ms": 200}
        first = legal_answer(board)
        pins = [{"train": r["train"], "segments": r["segments"]} for r in first["routes"] if r["segments"]]
        hurried, pinned = {"time_limit_ms": 1}, {"pinned": pins[-1:]}

        free = [first, legal_answer(shuffled(board, seed)), legal_answer(board | hurried)]
        kept = [*filter(None, [legal_answer(board | pinned), legal_answer(board | pinned | hurried)])]

        assert max(a["revenue"] for a in free + kept) <= min(a["upper_bound"] for a in free), seed
        assert all(first["revenue"] <= answer["upper_bound"] for answer in kept), seed


@pytest.mark.parametrize("field", ["stops", "segments", "trains", "bonuses"])
def test_the_random_graphs_use_every_field(field):
    used = {name for seed in range(20) for item in random_graph(seed).get(field, ()) for name in item}

    assert used == set(Graph.DESCRIPTOR.fields_by_name[field].message_type.fields_by_name)


@pytest.mark.parametrize(
    ("routes", "complaint"),
    [
        ([(0, ["Home", "Halt"], [0], 50)], "cannot earn"),
        ([(0, ["Home", "Port"], [1, 4], 80)], "gap"),
        ([(0, ["Home", "Port"], [0], 80)], "not the track's stops"),
        ([(0, ["Halt", "Home", "Port"], [0, 1, 2, 4], 90)], "length"),
        ([(0, ["Port", "Mine"], [4, 2, 3, 5], 90)], "no reversing"),
        ([(0, ["Home", "Halt"], [0], 40), (0, ["Home", "Port"], [1, 2, 4], 80)], "runs twice"),
        ([(0, ["Home", "Port"], [1, 2, 4], 80), (1, ["Home", "Mine"], [1, 3, 5], 70)], "clash"),
    ],
)
def test_the_referee_rejects_a_wrong_answer(routes, complaint):
    stated = [dict(zip(("train", "stops", "segments", "revenue"), route, strict=True)) for route in routes]

    with pytest.raises(AssertionError, match=complaint):
        check(example_graph(), {"revenue": sum(route["revenue"] for route in stated), "routes": stated})
