import re
from copy import deepcopy

import pytest

from roundhouse import Refusal, best_run_on_graph
from roundhouse_proto.routes.v1 import graph_pb2
from roundhouse_routing.rules.graphs import form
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
        ({"trains": "two diesels"}, "`trains` must be a list"),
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


def many_stops(count):
    return line_graph(*map(str, range(count)))


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"stops": [{"id": "Home", "revenue_by_train": {"2": -1}}]}, "stops[0].revenue_by_train.2"),
        ({"stops": [{"id": "Home", "length_by_train": {"2": 1001}}]}, "stops[0].length_by_train.2"),
        ({"stops": [{"id": "Home", "revenue": 10**400}]}, "stops[0].revenue"),
        ({"stops": [{"id": "Home", "revenue": float("nan")}]}, "stops[0].revenue"),
        ({"stops": [{"id": "Home", "revenue": True}]}, "stops[0].revenue"),
        ({"stops": [{"id": "Home", "revenue": "\ud800"}]}, "stops[0].revenue"),
        ({"stops": [{"id": "Home", "groups": "red"}]}, "stops[0].groups"),
        ({"stops": [{"id": "Home", "groups": ["red"] * 17}]}, "stops[0].groups"),
        ({"stops": [{"id": "Home", "group": ["red"]}]}, "stops[0].group"),
        ({"stops": [{}] * 10**6}, "stops"),
        ({"name": "\ud800"}, "name"),
        ({"trains": [{"name": "\ud800"}]}, "trains[0].name"),
        ({"trains": [{"pay": 0}]}, "trains[0].pay"),
        ({"trains": [{"min_stops": 0}]}, "trains[0].min_stops"),
        ({"segments": [{"ends": ["Home", "Halt", "Port"]}]}, "segments[0].ends"),
        ({"segments": [{"ends": ["Home", "Halt"], "revenue": -5}]}, "segments[0].revenue"),
        ({"bonuses": [{"ends": ["Home", "Halt", "Port"]}]}, "bonuses[0].ends"),
        ({"bonuses": [{"via": ["Home"]}]}, "bonuses[0].via[0]"),
        ({"bonuses": [{"via": [["Home"], ["west"]]}]}, "bonuses[0].via[1]"),
        ({"bonuses": [{"once": True}] * 9}, "bonuses[8]"),
        (
            {"bonuses": [{"ends": ["Port", "Mine"], "required": True}], "pinned": [{"segments": [0]}]},
            "pinned",
        ),
    ],
)
def test_a_value_past_a_limit_or_of_the_wrong_type_is_refused_with_the_field(change, field):
    with pytest.raises(Refusal, match=rf"^(the length of |There is no field )?`?{re.escape(field)}[`:]"):
        best_run_on_graph(JUNCTION | change)


@pytest.mark.parametrize(
    ("bonuses", "train", "code"),
    [
        ([{"ends": [str(n), str(n + 50)]} for n in range(33)], {}, "graph_too_many_conditions"),
        ([{"via": [[str(n)], [str(n + 50)]]} for n in range(33)], {}, "graph_too_many_conditions"),
        ([{"amount": 100_000, "per_stop": True}] * 64, {}, "graph_too_rich"),
        ([{"via": [[str(n)]], "amount": 10} for n in range(40)], {"pay": 10}, "graph_too_many_payments"),
    ],
)
def test_bonuses_that_the_search_could_not_count_are_refused(bonuses, train, code):
    with pytest.raises(Refusal) as refusal:
        best_run_on_graph(many_stops(400) | {"bonuses": bonuses, "trains": [train]})

    assert refusal.value.code == code


def test_the_last_bit_of_either_kind_of_condition_counts():
    ends = [{"ends": [str(n)], "amount": n} for n in range(64)]
    via = [{"via": [[str(n)]], "amount": 1} for n in range(64)]

    assert runs(many_stops(64) | {"bonuses": ends, "trains": [{}]})[0] == 640 + 63
    assert runs(many_stops(64) | {"bonuses": via, "trains": [{}]})[0] == 640 + 64


def test_numbers_and_blanks_may_be_written_as_other_programs_write_them():
    loose = deepcopy(JUNCTION) | {"pinned": None, "best": 130}
    loose["stops"][0] |= {"revenue": 30.0, "length": None, "groups": None}

    assert runs(loose) == runs(JUNCTION)


@pytest.mark.parametrize(
    ("form", "message"),
    [
        (form.GraphForm, graph_pb2.Graph),
        (form.StopForm, graph_pb2.GraphStop),
        (form.SegmentForm, graph_pb2.Segment),
        (form.TrainForm, graph_pb2.GraphTrain),
        (form.BonusForm, graph_pb2.EndBonus),
        (form.PinForm, graph_pb2.GraphPin),
    ],
)
def test_each_form_has_the_fields_of_its_message(form, message):
    assert set(form.__struct_fields__) == set(message.DESCRIPTOR.fields_by_name)
