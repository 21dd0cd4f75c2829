"""Resigning, and an organiser's calls."""

import grpc
import pytest

from tests.support.clocks.room import live, places
from tests.support.gateway.visitor import PASS, refusal


def test_a_bot_takes_a_resigned_seat_and_its_player_is_refused_and_places_last(room):
    game = room.start(3)
    room.anna.post(f"{game}/resign").raise_for_status()
    view = room.once(game, lambda view: view["to_act"] == [1])
    seat = view["seats"][0]
    assert (seat["bot"], seat["played_for"], seat["change"]) == ("standard", room.anna.id, "resigned")
    assert refusal(room.anna.move(game, PASS)) == (403, "not_seated")
    assert "Anna resigns." in room.lines(game)
    room.direct("Adjudicate", game)
    result = room.direct("GetResult", game)
    assert (result.finished, result.adjudicated) == (True, True)
    assert (result.seats[0].place, result.seats[0].player, result.seats[0].given_up) == (
        3,
        room.anna.id,
        True,
    )


def test_the_last_seat_not_to_resign_wins_at_once(room):
    game = room.start(3)
    for player in room.cleo, room.ben:
        player.post(f"{game}/resign").raise_for_status()
    view = room.anna.read(game)
    assert (view["finished"], places(view)) == (True, [1, 2, 3])
    assert refusal(room.anna.move(game, PASS)) == (422, "game_over")
    assert refusal(room.anna.post(f"{game}/resign")) == (422, "game_over")
    assert room.anna.get(f"{game}/export").status_code == 200


def test_bots_do_not_play_on_for_nobody(room):
    game = room.anna.create(seats=[{"player": room.anna.id}, {"bot": "random"}, {"bot": "random"}])
    room.anna.post(f"{game}/resign").raise_for_status()
    assert places(room.anna.read(game)) == [3, 1, 1]


def test_a_repeated_resignation_gets_the_first_answer(room):
    game = room.start()
    first, again = (room.ben.post(f"{game}/resign", headers={"Idempotency-Key": "out"}) for _ in range(2))
    assert (again.status_code, again.json()) == (200, first.json())


def test_only_a_player_of_a_started_game_resigns_and_only_their_own_seat(room):
    waiting, game = room.anna.create(room.anna, room.ben), room.start()
    assert refusal(room.anna.post(f"{waiting}/resign")) == (409, "not_started")
    assert refusal(room.cleo.post(f"{game}/resign")) == (403, "not_seated")
    assert refusal(room.ben.post(f"{game}/resign", json={"seat": 0})) == (403, "not_your_seat")


def test_a_pause_stops_moves_and_clocks_and_spoils_no_move(room):
    game = room.start(clock=live(600))
    before = room.anna.read(game)
    assert before["clocks"]["running"] == [0]
    room.direct("Pause", game)
    paused = room.anna.read(game)
    assert (paused["status"], paused["to_act"], paused["clocks"]["running"]) == ("paused", [], [])
    assert refusal(room.anna.move(game, PASS)) == (409, "paused")
    for _ in range(2):
        room.direct("AddTime", game, key="once", seat=1, seconds=60)
    assert room.anna.read(game)["clocks"]["seconds_left"] == [paused["clocks"]["seconds_left"][0], 660]
    room.direct("Resume", game)
    assert room.anna.move(game, PASS, before["version"]).status_code == 200


def test_an_organiser_moves_for_a_player_once_even_in_a_pause(room):
    game = room.start()
    room.direct("Pause", game)
    first, again = (room.direct("MoveFor", game, key="once").version for _ in range(2))
    assert first == again == room.anna.read(game)["version"]
    room.direct("MoveFor", game, seat=1, move={"rail": {"bid": {"private": "HB", "price": 20}}})
    assert [each["move"]["seat"] for each in room.updates_with(game, "moved_for")] == [0, 1]


def test_a_substitute_plays_the_seat_and_its_former_holder_cannot(room):
    game = room.start()
    substitution = {"seat": 0, "holder": {"player": room.cleo.id}, "reason": "SEAT_CHANGE_SUBSTITUTED"}
    room.direct("ChangeSeat", game, changes=[substitution])
    assert refusal(room.anna.move(game, PASS)) == (403, "not_seated")
    assert room.cleo.move(game, PASS).status_code == 200
    assert room.direct("GetResult", game).seats[0].player == room.cleo.id


def test_a_player_who_moves_before_the_no_show_is_recorded_keeps_the_seat(room):
    game = room.start()
    room.anna.move(game, PASS).raise_for_status()
    with pytest.raises(grpc.RpcError) as refused:
        room.direct("ChangeSeat", game, changes=[{"seat": 0, "reason": "SEAT_CHANGE_NO_SHOW"}])
    assert refused.value.details() == "player_has_moved"
    assert room.anna.read(game)["seats"][0]["player"] == room.anna.id


@pytest.mark.parametrize(
    ("call", "fields", "code"),
    [
        ("AddTime", {"seconds": 5}, "no_clock"),
        ("AddTime", {"seconds": -5}, "added_time"),
        ("MoveFor", {"seat": 1}, "seat_not_to_act"),
        ("MoveFor", {"seat": 1, "move": PASS}, "out_of_turn"),
        ("ChangeSeat", {"changes": [{"seat": 2, "reason": "SEAT_CHANGE_NO_SHOW"}]}, "seat_not_at_table"),
    ],
)
def test_a_call_that_makes_no_sense_is_refused(room, call, fields, code):
    with pytest.raises(grpc.RpcError) as refused:
        room.direct(call, room.start(), **fields)
    assert refused.value.details() == code
