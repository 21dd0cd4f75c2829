from copy import deepcopy

import pytest

from roundhouse import Refusal, best_run_on_graph
from tests.support.routes.boards import example_graph, line_graph

JUNCTION = example_graph()


def runs(graph):
    """Each route's stops, once its segments are seen to lead along them."""
    answer = best_run_on_graph(graph)
    stops = {stop["id"] for stop in graph["stops"]}
    for route in answer.routes:
        points = [route.stops[0]]
        for segment in route.segments:
            [onward] = set(graph["segments"][segment]["ends"]) - {points[-1]}
            points.append(onward)
        assert [point for point in points if point in stops] == list(route.stops)
    used = [segment for route in answer.routes for segment in route.segments]
    assert len(used) == len(set(used)) and answer.optimal and answer.upper_bound == answer.revenue
    return answer.revenue, {
        route.name: min(list(route.stops), list(route.stops)[::-1]) for route in answer.routes
    }


def test_a_bonus_can_make_one_long_route_better_than_two_short_ones():
    assert runs(JUNCTION) == (130, {"3": ["Halt", "Home", "Mine"]})


def test_two_trains_cannot_share_the_stem_of_a_junction():
    revenue, routes = runs(JUNCTION | {"bonuses": []})

    assert (revenue, sorted(routes.values())) == (120, [["Halt", "Home"], ["Home", "Port"]])


def test_a_train_cannot_reverse_at_a_junction():
    from_the_mine = deepcopy(JUNCTION) | {"trains": [{"name": "2", "length": 2}]}
    from_the_mine["stops"][0]["station"], from_the_mine["stops"][3]["station"] = False, True

    assert runs(from_the_mine) == (70, {"2": ["Home", "Mine"]})


@pytest.mark.parametrize("segments", [[1, 3, 5], [5, 3, 1]])
def test_the_other_trains_run_around_a_pinned_route(segments):
    pinned = JUNCTION | {"pinned": [{"train": 0, "segments": segments}]}

    assert runs(pinned) == (110, {"2": ["Home", "Mine"], "3": ["Halt", "Home"]})


def test_a_blocked_stop_ends_a_route_and_a_stop_of_no_length_is_free():
    graph = line_graph("A", "B", "C", "D", B={"length": 0}, C={"blocked": True})

    assert runs(graph | {"trains": [{"name": "2", "length": 2}]}) == (30, {"2": ["A", "B", "C"]})
    assert runs(graph | {"trains": [{"name": "D"}]})[0] == 30


def test_a_short_train_runs_past_a_town_that_it_could_call_at():
    graph = {
        "stops": [
            {"id": "A", "revenue": 20, "station": True},
            {"id": "T", "revenue": 10},
            {"id": "B", "revenue": 50},
        ],
        "sides": ["a", "b"],
        "segments": [
            *({"ends": ends} for ends in (["A", "a"], ["b", "B"])),
            *({"ends": ends, "hex": "town"} for ends in (["a", "b"], ["a", "T"], ["T", "b"])),
        ],
    }

    assert runs(graph | {"trains": [{"name": "2", "length": 2}]}) == (70, {"2": ["A", "B"]})
    assert runs(graph | {"trains": [{"name": "3", "length": 3}]}) == (80, {"3": ["A", "T", "B"]})


def ring(stops):
    """Stop n pays n, and every stop has a siding, so the sides too outgrow a machine word."""
    graph = line_graph(*map(str, range(stops)))
    graph["segments"].append({"ends": [str(stops - 1), "0"]})
    for number, stop in enumerate(list(graph["stops"])):
        stop["revenue"] = number
        graph["stops"].append({"id": f"siding {number}", "revenue": 1})
        graph["segments"].append({"ends": [str(number), f"siding {number}"]})
    return graph | {"trains": [{"name": "D"}, {"name": "2", "length": 2}]}


def test_a_map_may_have_more_stops_and_sides_than_a_word_has_bits():
    # The diesel goes all the way round, siding to siding; the 2 takes the last link, from 0 to 149.
    assert runs(ring(150))[0] == sum(range(150)) + 2 + 149


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"stops": [{"id": "Home"}] * 2}, r"stops\[1\].id"),
        ({"stops": [{"id": "Home", "revenue": -1}]}, r"stops\[0\].revenue"),
        ({"sides": ["west", "north", "south", "Home"]}, r"sides\[3\]"),
        ({"segments": [{"ends": ["Home", "Hlat"]}]}, r"segments\[0\].ends"),
        ({"segments": [{"ends": ["Home"]}]}, r"segments\[0\].ends"),
        ({"segments": [{"ends": [stop, "west"]} for stop in ("Home", "Halt", "Port")]}, r"segments\[2\].hex"),
        ({"bonuses": [{"ends": ["Home", "west"], "amount": 5}]}, r"bonuses\[0\].ends"),
        ({"trains": [{"length": 0}]}, r"trains\[0\].length"),
        ({"trains": [{}] * 9}, "the length of trains"),
        ({"time_limit_ms": 0}, "time_limit_ms"),
        ({"pinned": [{"train": 0, "segments": [9]}]}, r"pinned\[0\].segments"),
        ({"pinned": [{"train": 0, "segments": [4, 2, 3, 5]}]}, r"pinned\[0\]: .* continuous track"),
        ({"pinned": [{"train": 0, "segments": [0, 1, 2, 4]}]}, r"pinned\[0\]: .* length"),
        ({"pinned": [{"train": 5, "segments": [0]}]}, r"pinned\[0\]: .* each train"),
    ],
)
def test_a_graph_that_is_invalid_is_refused_with_the_field(change, field):
    with pytest.raises(Refusal, match=f"^{field}"):
        best_run_on_graph(JUNCTION | change)
