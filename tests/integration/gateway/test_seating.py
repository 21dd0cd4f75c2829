"""Open, invited, private and rated games."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.gateway.games import answers_about, names
from tests.support.gateway.visitor import PASS, refusal

OPEN = {"open": True}


def open_game(creator, *others, **more):
    return creator.create(seats=[{"player": creator.id}, *others], **more)


def test_an_open_game_starts_when_its_last_seat_is_taken(anna, ben, visitor):
    game = open_game(anna, OPEN, OPEN)
    assert names(anna, game) == ["Anna", "(open)", "(open)"]

    assert ben.post(f"{game}/join", json={"seat": 2}).json() == {
        "version": 2,
        "status": "waiting",
        "seats": [2],
    }
    assert ben.post(f"{game}/join").json()["version"] == 2
    assert visitor("Cora").post(f"{game}/join").json()["status"] == "active"
    assert names(anna, game) == ["Anna", "Cora", "Ben"]
    assert refusal(visitor("Dev").post(f"{game}/join")) == (409, "already_started")
    assert refusal(ben.post(f"{game}/leave")) == (409, "already_started")
    assert refusal(anna.post(f"{game}/cancel")) == (409, "already_started")


def test_of_several_who_reach_for_the_last_seat_one_gets_it(anna, visitor):
    game = open_game(anna, OPEN)
    rivals = [visitor(f"Rival {number}") for number in range(4)]

    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(lambda rival: rival.post(f"{game}/join").status_code, rivals))

    assert sorted(statuses) == [200, 409, 409, 409]
    assert anna.read(game)["seats"][1]["player"] == rivals[statuses.index(200)].id


def test_only_an_open_seat_can_be_joined(anna, ben, visitor):
    game, cora = anna.create(anna, ben), visitor("Cora")

    assert refusal(cora.post(f"{game}/join")) == (409, "no_open_seat")
    assert refusal(cora.post(f"{game}/join", json={"seat": 1})) == (409, "seat_not_open")
    assert refusal(cora.post(f"{game}/join", json={"seat": -1})) == (422, "seat_out_of_range")
    assert refusal(cora.post(f"{game}/leave")) == (403, "not_seated")


def test_a_seat_left_in_an_open_game_is_open_again(anna, ben):
    game = open_game(anna, OPEN, OPEN)
    ben.post(f"{game}/join").raise_for_status()
    assert names(anna, game) == ["Anna", "Ben", "(open)"]

    assert ben.post(f"{game}/leave").json()["status"] == "waiting"

    assert names(anna, game) == ["Anna", "(open)", "(open)"]
    assert len(anna.read(f"{game}/events")["events"]) == 3


def test_declining_an_invited_game_cancels_it(anna, ben):
    game = anna.create(anna, ben)

    assert ben.post(f"{game}/leave").json()["status"] == "cancelled"
    assert refusal(ben.post(f"{game}/accept")) == (409, "game_cancelled")


def test_only_its_creator_cancels_a_game(anna, ben):
    game = open_game(anna, OPEN)

    assert ben.read(game)["creator"] == anna.id
    assert refusal(ben.post(f"{game}/cancel")) == (403, "not_creator")
    assert anna.post(f"{game}/cancel").json() == anna.post(f"{game}/cancel").json() == {"version": 2}
    assert anna.read(game)["status"] == "cancelled"
    assert refusal(ben.post(f"{game}/join")) == (409, "game_cancelled")


def test_to_outsiders_a_private_game_does_not_exist(anna, ben, visitor, anonymous):
    game = anna.create(anna, ben, private=True)
    assert ben.read(game)["private"]
    ben.post(f"{game}/accept").raise_for_status()

    for outsider in anonymous, visitor("Cora"):
        answers = answers_about(game, outsider)
        assert answers == answers_about("/v1/games/none", outsider)
    for name in "GetGame", "PlayMove", "WatchEvents", "ExportGame", "WhatIfInGame", "JoinGame":
        assert answers[name][0] == (404, "unknown_game")
    assert anna.move(game, PASS).status_code == 200


@pytest.mark.parametrize(
    ("more", "code"),
    [
        ({"private": True}, "open_seat"),
        (
            {"rated": True, "options": {"rail": {"rebellion": "open", "rebellion_train": "4"}}},
            "rated_options",
        ),
        ({"clock": {"live": {"bank_seconds": 0}}}, "clock_range"),
    ],
)
def test_a_game_that_contradicts_itself_is_refused(anna, more, code):
    body = {"title": "1882", "seats": [{"player": anna.id}, OPEN], **more}

    assert refusal(anna.post("/v1/games", json=body)) == (422, code)


def test_nobody_holds_two_seats_of_a_rated_game(anna):
    body = {"title": "1882", "seats": [{"player": anna.id}] * 2, "rated": True}
    game = open_game(anna, OPEN, rated=True)

    assert refusal(anna.post("/v1/games", json=body)) == (422, "rated_seats")
    assert refusal(anna.post(f"{game}/join", json={"seat": 1})) == (422, "rated_seats")
    assert anna.read(game)["rated"]
