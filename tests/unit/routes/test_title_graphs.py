"""Positions from twelve titles, with their proven revenues and a second solver, in ../shared/graphs."""

import runpy
from types import SimpleNamespace

import pytest

from tests.support.paths import SHARED
from tests.support.routes.graph_answers import legal_answer
from tests.support.routes.graphs import random_board, variation

pytestmark = pytest.mark.recorded

FOLDER = SHARED / "graphs"
TITLES = [*map(str, (1817, 1822, 1830, 1846, 1849, 1861, 1867, 1870, 1889)), "18AL", "18Chesapeake", "18MEX"]
# The seeds that take the baseline many seconds. Those variations must still be legal and proven.
SLOW_VARIATIONS = {"1817": {17}, "1861": {9, 11, 13, 16, 23, 41, 43}, "1870": {23}}
SLOW_BOARDS = {4, 6, 11, 13, 15, 18, 22, 40, 46, 48, 51, 54, 55, 59}


@pytest.fixture(scope="module")
def baseline():
    return SimpleNamespace(**runpy.run_path(FOLDER / "baseline.py"))


def refereed(baseline, graph):
    """The proven revenue, once both referees have passed the run."""
    answer = legal_answer(graph)
    if answer:
        assert (baseline.fault(graph, answer), answer["optimal"]) == (None, True), graph["name"]
    return answer and answer["revenue"]


def assert_equals_the_baseline(baseline, graph, too_slow=False):
    revenue = refereed(baseline, graph)
    if not too_slow:
        expected = baseline.best_run(graph)
        assert revenue == (expected and expected["revenue"]), graph["name"]


def with_a_pin(graph):
    """The first train keeps the route that it would run alone if every stop paid the same."""
    stops = [stop | {"revenue": 10} for stop in graph["stops"]]
    routes = legal_answer(graph | {"stops": stops, "trains": graph["trains"][:1], "bonuses": []})["routes"]
    return graph | {"pinned": [{"train": 0, "segments": r["segments"]} for r in routes if r["segments"]]}


@pytest.mark.parametrize("title", TITLES)
def test_every_position_gets_its_best_run(baseline, title):
    positions = baseline.read(FOLDER / f"{title}.jsonl.gz")

    assert len(positions) == 45
    for graph in positions:
        assert refereed(baseline, graph) == graph["best"], graph["name"]


def test_the_hard_positions_are_proven(baseline):
    positions = baseline.read(FOLDER / "hard.jsonl.gz")

    assert len(positions) == 2
    for graph in positions:
        assert refereed(baseline, graph) >= graph["at_least"], graph["name"]


@pytest.mark.long
@pytest.mark.parametrize("title", TITLES)
def test_variations_of_the_positions_equal_the_baseline(baseline, title):
    positions = baseline.read(FOLDER / f"{title}.jsonl.gz")

    for seed, position in enumerate(positions):
        graph = variation(position, positions, f"{title}-{seed}")
        graph = with_a_pin(graph) if seed % 5 == 0 else graph
        assert_equals_the_baseline(baseline, graph, too_slow=seed in SLOW_VARIATIONS.get(title, ()))


@pytest.mark.long
@pytest.mark.parametrize("seed", sorted(set(range(60)) - SLOW_BOARDS))
def test_a_random_board_equals_the_baseline(baseline, seed):
    assert_equals_the_baseline(baseline, random_board(seed))
