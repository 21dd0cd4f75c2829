import json
import random

import pytest

from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import playable, solve
from tests.support.paths import SHARED
from tests.support.routes.boards import (
    PAST_ALTOONA,
    SHORT_LINE,
    TITLES,
    TO_IMABARI,
    dense_board,
    position,
    small_board,
    solved,
)
from tests.support.routes.referee import assert_legal, brute_force

# Maidstone (20) to Spiritwood (30) to the fishing exit.
TO_THE_FISH = {"D4": "57/1", "C5": "8/5", "D6": "15/2"}


def test_a_route_names_its_hexes_and_stops_in_order():
    (route,) = solved(SHORT_LINE)["routes"]
    assert route["hexes"] == ["G7", "E7", "D8"]
    assert [(stop["hex"], stop["revenue"]) for stop in route["stops"]] == [("G7", 20), ("D8", 30)]


@pytest.mark.parametrize("change", [{"trains": []}, {"tokens": []}, {"tiles": {}}, {"corporation": "GT"}])
def test_nothing_runs_without_a_train_a_station_and_track(change):
    answer = solved(SHORT_LINE | change)
    assert (answer["revenue"], answer["routes"], answer["optimal"]) == (0, [], True)


def test_two_trains_cannot_share_a_line():
    assert solved(SHORT_LINE | {"trains": ["2", "3"]})["revenue"] == 50


@pytest.mark.parametrize(("phase", "revenue"), [("4", 70), ("5", 80)])
def test_the_fishing_exit_pays_but_does_not_count_towards_a_trains_length(phase, revenue):
    assert solved(position("2", TO_THE_FISH, "CPR@D4", phase=phase))["revenue"] == revenue


@pytest.mark.parametrize(
    ("tokens", "revenue"),
    [(["GT@D6"], 70), (["GT@D6", "HBR@D6"], 50), (["GT@D6", "neutral@D6"], 70), (["GT@D6", "CPR@D6"], 70)],
)
def test_only_a_city_full_of_rivals_blocks(tokens, revenue):
    assert solved(position("4", TO_THE_FISH, "CPR@D4", *tokens))["revenue"] == revenue


def test_neutral_tokens_are_stations_for_the_cn_alone():
    assert solved(position("2", TO_THE_FISH, "neutral@D4", corporation="CN"))["revenue"] == 70
    assert solved(position("2", TO_THE_FISH, "neutral@D4", corporation="CNR"))["revenue"] == 0


def test_hudson_bay_to_northern_alberta_earns_a_hundred_more():
    tiles = {"C3": "57/2", "D4": "57/2", "E5": "66/2", "F6": "9/2", "G7": "15/2", "F8": "55/1"}
    tiles |= {"E9": "9/1", "D10": "9/1", "C11": "57/1"}
    (route,) = solved(position("D", tiles, "CPR@G7", phase="D"))["routes"]
    assert {route["hexes"][0], route["hexes"][-1]} == {"B2", "B12"}
    assert (route["revenue"], route["bonus"]) == (360, 100)


@pytest.mark.parametrize(
    ("train", "tokens", "revenue", "bypassed"),
    [
        ("2", [], 40, ("H12",)),
        ("3", [], 50, ()),
        ("3", [{"hex": "H12", "city": 0, "owner": "NYC"}], 40, ("H12",)),
    ],
    ids=["it is no stop", "the city pays", "it cannot be blocked"],
)
def test_a_train_takes_altoonas_bypass_only_when_that_earns_more(train, tokens, revenue, bypassed):
    (route,) = solved(PAST_ALTOONA | {"trains": [train], "tokens": PAST_ALTOONA["tokens"] + tokens})["routes"]
    assert route["hexes"] == ["H10", "H12", "H14", "H16"]
    assert (route["revenue"], route["bypassed"]) == (revenue, bypassed)


def test_a_station_in_altoona_is_not_on_a_route_that_bypasses_it():
    assert solved(PAST_ALTOONA | {"tokens": [{"hex": "H12", "city": 0, "owner": "PRR"}]})["revenue"] == 30


@pytest.mark.parametrize(("bypassed", "revenue"), [([], 50), (["H12"], 40)])
def test_a_pinned_route_says_whether_it_calls_at_altoona(bypassed, revenue):
    pin = {"train": "3", "hexes": ["H10", "H12", "H14", "H16"], "bypassed": bypassed}
    board = PAST_ALTOONA | {"trains": ["3"], "pinned": [pin]}
    assert solved(board)["revenue"] == revenue
    (route,) = playable(solve(Position.from_message(Position.from_json(board).message())).message())
    assert (route.revenue, route.bypassed) == (revenue, bypassed)


def test_a_route_touches_the_canadian_west_once_but_two_trains_may_each_touch_it():
    board = position("3", {"B10": "15/2"}, "CPR@B10", title="1830")
    assert solved(board)["revenue"] == 60
    routes = solved(board | {"trains": ["3", "2"]})["routes"]
    assert {stop["hex"] for route in routes for stop in route["stops"]} == {"A9", "A11", "B10"}


@pytest.mark.parametrize(("train", "phase", "revenue"), [("4", "4", 50), ("6", "D", 80), ("D", "D", 120)])
def test_only_a_diesel_earns_the_third_value_of_a_red_area(train, phase, revenue):
    assert solved(TO_IMABARI | {"trains": [train], "phase": phase})["revenue"] == revenue


def test_the_port_pays_thirty_and_kouchi_blocks_only_when_all_three_slots_are_taken():
    tiles = {"G10": "437/0", "F9": "465/2", "F7": "9/0", "F5": "9/0", "F3": "57/0"}
    board = position("3", tiles, "IR@F3", "AR@F9", "KO@F9", corporation="IR", title="1889")
    full = board | {"tokens": [*board["tokens"], {"hex": "F9", "city": 0, "owner": "TR"}], "trains": ["4"]}
    assert solved(board | {"trains": ["4"]})["revenue"] == 30 + 20 + 60 + 30
    assert solved(full)["revenue"] == 30 + 20 + 60


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 2000), marks=pytest.mark.long)])
def test_the_best_run_is_what_brute_force_finds(title, seeds):
    shared_out = 0
    for seed in seeds:
        board = small_board(seed, title)
        answer = solved(board)
        assert (answer["revenue"], answer["optimal"]) == (brute_force(board), True), f"seed {seed}"
        shared_out += len(answer["routes"]) > 1
    assert shared_out > len(seeds) / 3


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("seeds", [range(20), pytest.param(range(20, 400), marks=pytest.mark.long)])
def test_a_pinned_route_is_kept_and_the_other_trains_do_their_best_around_it(title, seeds):
    costly = 0
    for seed in seeds:
        board = small_board(seed, title)
        for route in solved(board | {"trains": board["trains"][:1]})["routes"]:
            pin = {"train": route["train"], "hexes": route["hexes"][::-1]}
            pinned = board | {"pinned": [pin | {"bypassed": list(route["bypassed"])}]}
            answer = solved(pinned)
            assert (pin | {"bypassed": route["bypassed"]}).items() <= answer["routes"][0].items()
            assert (answer["revenue"], answer["optimal"]) == (brute_force(pinned), True)
            costly += answer["revenue"] < solved(board)["revenue"]
    assert costly


def test_a_position_may_set_its_own_time_limit():
    board = dense_board("6655", 3)
    hurried, patient = solved(board | {"time_limit_ms": 0}), solved(board)
    assert (hurried["optimal"], patient["optimal"]) == (False, True)
    assert hurried["revenue"] <= patient["revenue"] <= hurried["upper_bound"]


def test_a_train_gives_up_its_own_best_route_when_the_two_earn_more_together():
    board = position("33", {"C3": "57/2", "D4": "14/1", "C5": "8/5", "D6": "15/2"}, "CPR@D4")
    alone = solved(board | {"trains": ["3"]})
    together = solved(board)
    assert (alone["revenue"], together["revenue"]) == (100, 160)
    assert [route["revenue"] for route in together["routes"]] == [80, 80]


def test_ties_break_the_same_way_however_a_position_is_written():
    for seed in range(30):
        board = small_board(seed)
        tiles = random.Random(seed).sample(sorted(board["tiles"].items()), len(board["tiles"]))
        assert solved(board | {"tiles": dict(tiles), "tokens": board["tokens"][::-1]}) == solved(board)


@pytest.mark.parametrize(
    ("trains", "choices", "seconds"),
    [
        pytest.param("D", 200, 0, id="while one diesel walks"),
        pytest.param("DD", 3, 0, id="while routes are listed"),
        pytest.param("DDDD6655", 3, 0.2, id="while routes are combined"),
        pytest.param("DDDD", 200, 1, id="by more routes than memory holds"),
    ],
)
def test_a_search_cut_short_has_legal_routes_and_claims_no_proof(trains, choices, seconds):
    answer = solved(dense_board(trains, choices), seconds=seconds)
    assert answer["revenue"] > 0
    assert not answer["optimal"]


@pytest.mark.recorded
@pytest.mark.parametrize(("file", "count"), [("real", 282), ("hard", 40)])
def test_recorded_positions_have_their_proven_values(file, count):
    lines = (SHARED / "1882" / "routes" / f"{file}.jsonl").read_text().splitlines()
    assert len(lines) == count
    for board in map(json.loads, lines):
        answer = solved(board)
        assert (answer["revenue"], answer["optimal"]) == (board["best"], True), board["name"]
        hurried = solved(board, seconds=0)
        assert hurried["revenue"] <= board["best"] <= hurried["upper_bound"], board["name"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda answer: answer["routes"][0]["hexes"].__setitem__(1, "F8"),
        lambda answer: answer["routes"][0].update(revenue=60),
        lambda answer: answer.update(routes=answer["routes"] * 2, revenue=100),
    ],
    ids=["no track", "wrong revenue", "shared track"],
)
def test_the_referee_catches_an_illegal_answer(spoil):
    board = SHORT_LINE | {"trains": ["2", "2"]}
    answer = solved(board)
    spoil(answer)
    with pytest.raises(AssertionError):
        assert_legal(board, answer)
