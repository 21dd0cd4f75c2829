import json
import random

import pytest

from tests.support.paths import SHARED
from tests.support.routes.boards import SHORT_LINE, dense_board, position, small_board, solved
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


@pytest.mark.parametrize("seeds", [range(100), pytest.param(range(100, 2000), marks=pytest.mark.long)])
def test_the_best_run_is_what_brute_force_finds(seeds):
    shared_out = 0
    for seed in seeds:
        board = small_board(seed)
        answer = solved(board)
        assert (answer["revenue"], answer["optimal"]) == (brute_force(board), True), f"seed {seed}"
        shared_out += len(answer["routes"]) > 1
    assert shared_out > len(seeds) / 3


def test_a_pinned_route_is_kept_and_the_other_trains_do_their_best_around_it():
    costly = 0
    for seed in range(60):
        board = small_board(seed)
        for route in solved(board | {"trains": board["trains"][:1]})["routes"]:
            pin = {"train": route["train"], "hexes": route["hexes"][::-1]}
            answer = solved(board | {"pinned": [pin]})
            assert pin.items() <= answer["routes"][0].items()
            assert (answer["revenue"], answer["optimal"]) == (brute_force(board | {"pinned": [pin]}), True)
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
