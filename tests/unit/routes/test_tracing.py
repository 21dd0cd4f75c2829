"""Routes from the stops that a player picks."""

import random

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1.routes_pb2 import Sketch
from roundhouse_rail.routes.numbering import numbering
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve
from roundhouse_rail.routes.tracing import traced
from tests.support.routes.boards import (
    PAST_ALTOONA,
    SHORT_LINE,
    TITLES,
    dense_board,
    position,
    small_board,
    solved,
)
from tests.support.routes.referee import assert_legal


def sketch(train, *hexes):
    return Sketch(train=train, stops=[{"hex": hex} for hex in hexes])


def trace(board, *sketches, complete=False):
    return solve(traced(Position.from_json(board), sketches, complete)).document()


def refusal(board, *sketches):
    with pytest.raises(Refusal) as refused:
        trace(board, *sketches)
    return refused.value.code, str(refused.value).partition(":")[0]


def picked(route, order=list):
    return Sketch(
        train=route["train"], stops=order([{"hex": s["hex"], "index": s["index"]} for s in route["stops"]])
    )


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("title", TITLES)
def test_the_stops_of_a_best_run_trace_to_a_legal_run_in_any_order(title, seed):
    board = small_board(seed, title)
    best = solved(board)
    in_order = trace(board, *map(picked, best["routes"]))
    shuffled = trace(
        board, *(picked(r, lambda s: random.Random(seed).sample(s, len(s))) for r in best["routes"])
    )

    assert [route["stops"] for route in in_order["routes"]] == [route["stops"] for route in best["routes"]]
    assert in_order["revenue"] == best["revenue"]
    assert [set(map(str, r["stops"])) for r in shuffled["routes"]] == [
        set(map(str, r["stops"])) for r in best["routes"]
    ]
    assert_legal(board, shuffled)


LINE = SHORT_LINE | {"trains": ["2", "3"], "tiles": SHORT_LINE["tiles"] | {"I7": "8/3", "J8": "57/2"}}


def test_other_trains_run_only_when_asked_to_and_come_last():
    alone = trace(LINE, sketch("3", "D8", "G7"))
    both = trace(LINE, sketch("3", "D8", "G7"), complete=True)

    assert [route["hexes"] for route in alone["routes"]] == [["D8", "E7", "G7"]]
    assert [(route["train"], route["revenue"]) for route in both["routes"]] == [("3", 50), ("2", 40)]


def test_a_train_with_no_stops_stays_at_home():
    assert [route["train"] for route in trace(LINE, sketch("3"), complete=True)["routes"]] == ["2"]
    assert trace(LINE)["routes"] == []


def test_pinned_routes_keep_their_track():
    board = LINE | {"pinned": [{"train": "2", "hexes": ["G7", "E7", "D8"]}]}

    assert trace(board, sketch("3", "G7", "J8"))["revenue"] == 90
    assert refusal(board, sketch("3", "G7", "D8")) == ("position_pin_track_twice", "routes[0].stops")


@pytest.mark.parametrize(
    ("sketches", "code", "field"),
    [
        ([sketch("4", "G7", "D8")], "position_pin_no_train", "routes[0].train"),
        ([sketch("2", "G7")], "sketch_one_stop", "routes[0].stops"),
        ([sketch("2", "G7", "E7")], "sketch_unknown_stop", "routes[0].stops"),
        ([sketch("2", "G7", "Z9")], "sketch_unknown_stop", "routes[0].stops"),
        ([sketch("2", "G7", "G7")], "position_pin_stop_twice", "routes[0].stops"),
        ([sketch("2", "D8", "J8")], "sketch_not_joined", "routes[0].stops"),
        ([sketch("2", "D8", "G7", "J8")], "position_pin_too_long", "routes[0].stops"),
        ([sketch("2", "G7", "D8"), sketch("3", "D8", "G7")], "position_pin_track_twice", "routes[1].stops"),
    ],
)
def test_a_refusal_names_the_route_and_its_fault(sketches, code, field):
    assert refusal(LINE, *sketches) == (code, field)


def test_a_route_needs_a_station_and_cannot_pass_a_full_city():
    board = LINE | {"tokens": [{"hex": "G7", "owner": "GT"}, {"hex": "J8", "owner": "CPR"}]}

    assert refusal(board, sketch("2", "D8", "G7"))[0] == "position_pin_no_station"
    assert refusal(board, sketch("3", "D8", "G7", "J8"))[0] == "position_pin_blocked"


@pytest.mark.parametrize(("stops", "bypassed"), [("H10 H16", ("H12",)), ("H10 H12 H16", ()), ("H12 H10", ())])
def test_a_sketch_takes_the_bypass_unless_its_city_is_picked(stops, bypassed):
    (route,) = trace(PAST_ALTOONA | {"trains": ["3"]}, sketch("3", *stops.split()))["routes"]

    assert ([stop["hex"] for stop in route["stops"]], route["bypassed"]) == (stops.split(), bypassed)


def test_a_sketch_touches_an_area_once():
    board = position("3", {"B10": "15/2"}, "CPR@B10", title="1830")

    assert refusal(board, sketch("3", "A9", "B10", "A11")) == ("position_pin_stop_twice", "routes[0].stops")


def test_the_cn_sketches_from_a_neutral_token():
    board = SHORT_LINE | {"corporation": "CN", "tokens": [{"hex": "G7", "owner": "neutral"}]}

    assert trace(board, sketch("2", "G7", "D8"))["revenue"] == 50


def test_a_hopeless_pick_on_a_dense_board_is_given_up():
    board = dense_board("D", choices=40)
    places = numbering(Position.from_json(board).spec.board).place_of_stop
    everywhere = sketch("D", *(hex for hex, index in places if index == 0))

    assert refusal(board, everywhere) == ("sketch_too_hard", "routes")
