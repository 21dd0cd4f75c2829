"""Each rule of a run on a graph, on a map small enough to solve by eye."""

from itertools import pairwise

import pytest

from roundhouse import Refusal, best_run_on_graph
from tests.support.routes.graph_answers import legal_answer, proven_revenue
from tests.support.routes.graph_referee import brute_force


def stop(id, revenue, **fields):
    return {"id": id, "revenue": revenue, **fields}


def station(id, revenue, **fields):
    return stop(id, revenue, station=True, **fields)


def track(ends, **fields):
    return {"ends": list(ends), **fields}


def train(length=None, name="", **fields):
    return {"name": name, **fields} | ({"length": length} if length else {})


def line(*stops):
    return {"stops": list(stops), "segments": [track(pair) for pair in pairwise(s["id"] for s in stops)]}


def best(map, *trains, **fields):
    """The proven revenue. Brute force must agree, so these cases test the referee too."""
    graph = map | {"trains": list(trains)} | fields
    revenue = proven_revenue(graph)
    assert revenue == brute_force(graph)
    return revenue


PAIR = line(station("A", 10), stop("B", 20))
FORK = line(stop("A", 20), station("B", 10), stop("C", 40))
FOUR = line(stop("A", 50), stop("B", 40), station("C", 10), stop("D", 30))


# Stops


def test_a_route_visits_one_stop_of_a_group():
    red_area = line(stop("A", 50, groups=["red"]), station("B", 10), stop("C", 40, groups=["red"]))

    assert best(red_area, train()) == 60


def test_two_routes_may_each_visit_a_stop_of_one_group():
    red_area = line(stop("A", 50, groups=["red"]), station("B", 10), stop("C", 40, groups=["red"]))

    assert best(red_area, train(), train()) == 60 + 50


def test_a_stop_in_two_groups_excludes_the_stops_of_both():
    stops = [stop("A", 30, groups=["x"]), station("B", 10), stop("C", 25, groups=["y"])]

    assert best(line(*stops, stop("D", 90, groups=["x", "y"])), train()) == 30 + 10 + 25


def test_a_stop_that_names_a_group_twice_does_not_exclude_itself():
    assert best(line(station("A", 10, groups=["x", "x"]), stop("B", 20)), train()) == 30


@pytest.mark.parametrize(("name", "revenue"), [("D", 110), ("E", 10), ("other", 30)])
def test_a_revenue_by_train_replaces_the_plain_one(name, revenue):
    map = line(station("A", 10), stop("B", 20, revenue_by_train={"D": 100, "E": 0}))

    assert best(map, train(name=name)) == revenue


@pytest.mark.parametrize(("name", "revenue"), [("express", 70), ("other", 30), ("heavy", 0)])
def test_a_length_by_train_replaces_the_plain_one(name, revenue):
    map = line(station("A", 20), stop("B", 10, length_by_train={"express": 0, "heavy": 2}), stop("C", 40))

    assert best(map, train(2, name)) == revenue


@pytest.mark.parametrize(("length", "revenue"), [(2, 30), (3, 120)])
def test_a_stop_may_demand_a_route_of_more_stops(length, revenue):
    map = line(stop("A", 20), station("B", 10), stop("C", 90, min_stops=3))

    assert best(map, train(length)) == revenue


def test_a_blocked_station_starts_a_route_but_cannot_be_passed():
    assert best(line(stop("A", 20), station("B", 10, blocked=True), stop("C", 40)), train()) == 50


# Segments


def test_a_route_takes_the_parallel_track_that_pays():
    assert best(PAIR, train(2), segments=[track("AB"), track("AB", revenue=15)]) == 45


def test_track_pays_in_each_layer():
    assert best(PAIR, train(2), train(2, layer=1), segments=[track("AB", revenue=15)]) == 90


@pytest.mark.parametrize(("length", "revenue"), [(2, 0), (3, 30), (5, 45)])
def test_track_and_stops_share_a_trains_length(length, revenue):
    segments = [track("AB", length=3, revenue=15), track("AB", length=1)]

    assert best(PAIR, train(length), segments=segments) == revenue


@pytest.mark.parametrize(("name", "revenue"), [("narrow", 30), ("standard", 0)])
def test_track_may_be_shorter_for_one_train(name, revenue):
    segments = [track("AB", length=2, length_by_train={"narrow": 1})]

    assert best(PAIR, train(3, name), segments=segments) == revenue


@pytest.mark.parametrize("trains", [[train()], [train(2), train(2)]], ids=["one route", "two routes"])
def test_a_run_uses_one_segment_of_a_group(trains):
    assert best(FORK, *trains, segments=[track("AB", groups=["x"]), track("BC", groups=["x"])]) == 50


def test_a_segment_group_holds_across_layers_but_they_may_share_its_one_segment():
    map = line(stop("A", 20, revenue_by_train={"E": 45}), station("B", 10), stop("C", 40))
    segments = [track("AB", groups=["x"]), track("BC", groups=["x"])]

    # Apart, the two would earn 50 + 55.
    assert best(map, train(2), train(2, "E", layer=1), segments=segments) == 50 + 50


def test_stops_and_segments_have_separate_groups():
    map = line(station("A", 10, groups=["x"]), stop("B", 20))

    assert best(map, train(), segments=[track("AB", groups=["x"])]) == 30


# Trains


def test_a_train_is_paid_for_its_best_stops_and_lists_the_others_too():
    graph = line(station("A", 50), stop("B", 10), stop("C", 40)) | {"trains": [train(3, pay=2)]}

    (route,) = legal_answer(graph)["routes"]

    assert (route["revenue"], sorted(route["stops"])) == (90, ["A", "B", "C"])


def test_one_paid_stop_is_a_station():
    assert best(FOUR, train(5, pay=3)) == 50 + 40 + 10


def test_a_route_with_fewer_stops_than_pay_is_paid_for_all():
    assert best(PAIR, train(5, pay=3)) == 30


def test_an_always_paid_stop_displaces_a_richer_one():
    map = line(stop("A", 50), stop("B", 40), stop("C", 30, always_paid=True), station("D", 10))

    assert best(map, train(5, pay=3)) == 50 + 30 + 10


def test_a_route_cannot_visit_more_always_paid_stops_than_it_is_paid_for():
    map = line(station("A", 10), stop("B", 20, always_paid=True), stop("C", 90, always_paid=True))

    assert best(map, train(pay=2)) == 30


def test_track_pays_beyond_the_paid_stops():
    assert best(FORK, train(pay=2), segments=[track("AB", revenue=5), track("BC")]) == 55


def test_a_station_alone_is_a_route_only_for_a_train_that_allows_it():
    assert best(line(station("A", 10)), train(2)) == 0
    assert best(line(station("A", 10)), train(2, min_stops=1)) == 10


def test_a_station_alone_takes_no_track_from_other_trains():
    assert best(PAIR, train(2), train(2, min_stops=1), train(2, min_stops=1)) == 30 + 10 + 10


def test_a_station_alone_must_fit_the_trains_length():
    assert best(line(station("A", 10, length=2)), train(1, min_stops=1)) == 0


def test_a_train_may_need_more_than_two_stops():
    assert best(FORK, train(min_stops=3), train(min_stops=3)) == 70
    assert best(FORK, train(min_stops=4)) == 0


def test_a_train_may_have_to_end_at_stations():
    map = line(station("A", 10), stop("B", 20), station("C", 30), stop("D", 90))

    assert best(map, train(ends_at_stations=True)) == 60


@pytest.mark.parametrize(("layers", "revenue"), [((0, 0), 30), ((0, 1), 60), ((1, 1), 30), ((0, 1, 1), 60)])
def test_only_trains_in_different_layers_share_track(layers, revenue):
    over_a_side = PAIR | {"sides": ["e"], "segments": [track("Ae"), track("eB")]}

    assert best(over_a_side, *(train(2, layer=layer) for layer in layers)) == revenue


def test_trains_of_one_name_keep_their_own_fields():
    assert best(FOUR, train(2, "T"), train(3, "T")) == (10 + 30) + (50 + 40 + 10)


# Bonuses


def test_a_bonus_without_conditions_pays_every_route():
    assert best(FORK, train(2), train(2), train(2), bonuses=[{"amount": 7}]) == 37 + 57


def test_a_bonus_with_one_end_pays_a_route_that_ends_there_and_none_that_passes():
    assert best(FORK, train(), bonuses=[{"ends": ["B"], "amount": 25}]) == 50 + 25


def test_a_station_alone_is_an_end():
    assert best(PAIR, train(1, min_stops=1), bonuses=[{"ends": ["A"], "amount": 5}]) == 15


@pytest.mark.parametrize(("amount", "revenue"), [(5, 100), (25, 50 + 10 + 30 + 25)])
def test_the_ends_of_a_bonus_must_be_paid(amount, revenue):
    assert best(FOUR, train(pay=3), bonuses=[{"ends": ["D", "A"], "amount": amount}]) == revenue


def test_via_needs_a_stop_from_each_list():
    bonuses = [{"via": [["A", "B"], ["D"]], "amount": 40}]

    assert best(FOUR, train(3), bonuses=bonuses) == 40 + 10 + 30 + 40
    assert best(FOUR, train(2), bonuses=bonuses) == 50


def test_one_stop_may_serve_two_via_lists():
    assert best(PAIR, train(), bonuses=[{"via": [["B"], ["B"]], "amount": 5}]) == 35


@pytest.mark.parametrize(("amount", "revenue"), [(5, 100), (25, 50 + 10 + 30 + 25)])
def test_a_via_stop_must_be_paid(amount, revenue):
    assert best(FOUR, train(pay=3), bonuses=[{"via": [["D"]], "amount": amount}]) == revenue


def test_two_bonuses_compete_for_a_paid_stop():
    bonuses = [{"via": [["B"]], "amount": 15}, {"via": [["D"]], "amount": 30}]

    assert best(FOUR, train(pay=2), bonuses=bonuses) == 10 + 30 + 30


@pytest.mark.parametrize(("name", "revenue"), [("E", 110), ("L", 30), ("other", 70)])
def test_an_amount_by_train_replaces_the_plain_one(name, revenue):
    bonuses = [{"amount": 40, "amount_by_train": {"E": 80, "L": 0}}]

    assert best(PAIR, train(name=name), bonuses=bonuses) == revenue


def test_a_bonus_per_stop_counts_unpaid_stops():
    assert best(FOUR, train(pay=2), bonuses=[{"amount": 10, "per_stop": True}]) == 60 + 40


def test_a_bonus_paid_once_goes_to_the_route_that_gains_most():
    bonuses = [{"amount": 10, "per_stop": True, "once": True}]

    answer = legal_answer(FOUR | {"trains": [train(2), train(3)], "bonuses": bonuses})

    assert [route["revenue"] for route in answer["routes"]] == [40, 100 + 30]


def test_a_required_bonus_forces_a_poorer_route():
    assert best(FOUR, train(3), bonuses=[{"ends": ["C", "D"], "required": True}]) == 40


def test_a_required_bonus_binds_only_one_route_but_pays_all():
    assert best(FOUR, train(3), train(3), bonuses=[{"ends": ["C", "D"], "required": True}]) == 140
    assert best(FOUR, train(3), train(3), bonuses=[{"via": [["C"]], "amount": 5, "required": True}]) == 150


def test_a_required_bonus_forces_a_poorer_choice_of_paid_stops():
    assert best(FOUR, train(pay=2), bonuses=[{"via": [["D"]], "required": True}]) == 40


def test_a_route_that_earns_nothing_may_meet_a_required_bonus():
    map = line(stop("A", 0), station("B", 0), stop("C", 40))

    assert best(map, train(2), train(2), bonuses=[{"ends": ["A", "B"], "required": True}]) == 40


def test_no_train_runs_if_a_required_bonus_is_out_of_reach():
    answer = legal_answer(FOUR | {"trains": [train(2)], "bonuses": [{"via": [["A"]], "required": True}]})

    assert (answer["revenue"], answer["routes"], answer["optimal"]) == (0, [], True)


# Pinned routes


def test_a_pinned_route_leaves_a_bonus_paid_once_to_a_better_route():
    bonuses = [{"amount": 10, "per_stop": True, "once": True}]

    assert best(FOUR, train(2), train(3), bonuses=bonuses, pinned=[{"train": 0, "segments": [2]}]) == 170


def test_a_pinned_route_holds_its_track_only_in_its_layer():
    assert best(PAIR, train(), train(), train(layer=1), pinned=[{"train": 0, "segments": [0]}]) == 60


def test_a_pinned_route_that_rules_out_a_required_bonus_is_refused():
    graph = FOUR | {"trains": [train(2)], "pinned": [{"train": 0, "segments": [1]}]}

    with pytest.raises(Refusal) as refused:
        best_run_on_graph(graph | {"bonuses": [{"ends": ["C", "D"], "required": True}]})

    assert refused.value.code == "graph_no_run"
