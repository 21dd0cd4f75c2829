"""Short clocks on a real platform."""

import os
import random
import signal
import time

import pytest

import roundhouse
from roundhouse_kernel.wire import write_move
from roundhouse_proto.rail.v1.moves_pb2 import AnswerOffer, BuyTrain, OfferForPrivate
from tests.support.clocks.room import Room, live, places
from tests.support.gateway.visitor import PASS, refusal
from tests.support.platform import Platform
from tests.support.waiting import eventually

FIXED = {"rebellion": "open", "rebellion_train": "5", "bonus_share": "CPR"}


def by_night(**pause):
    night = {"start": "22:00", "end": "08:00", "time_zone": "America/Regina"} | pause
    return {"correspondence": {"hours_per_move": 24, "nightly_pause": night}}


@pytest.mark.parametrize(
    ("clock", "code"),
    [
        ({}, "clock_pace"),
        (live(0), "clock_range"),
        (live(60, -1), "clock_range"),
        (by_night(time_zone="Saskatchewan"), "unknown_time_zone"),
        (by_night(start="24:00"), "time_of_day"),
        (by_night(end="22:00"), "night_length"),
    ],
)
def test_a_clock_that_cannot_be_kept_is_refused(room, clock, code):
    body = {"title": "1882", "seats": [{"player": room.anna.id}] * 2, "clock": clock}
    assert refusal(room.anna.post("/v1/games", json=body)) == (422, code)


def test_a_game_shows_its_time_control(room):
    view = room.anna.read(room.start(clock=by_night()))
    assert view["clock"]["correspondence"] == by_night()["correspondence"]
    assert view["clocks"]["seconds_left"][1] == 24 * 3600


def test_a_time_out_passes_by_default_and_the_player_keeps_the_seat(room):
    game = room.start(clock=live(1, 600))
    first = eventually(lambda: room.updates_with(game, "timed_out"))[0]
    assert first["move"] == {"seat": 0, **PASS}
    view = room.once(game, lambda view: view["to_act"] == [0])
    assert view["seats"][0]["player"] == room.anna.id
    assert view["clocks"]["seconds_left"][0] > 500


def test_a_time_out_in_civilization_makes_a_move(room):
    game = room.start(title="civilization", clock=live(1, 600))
    assert "civilization" in eventually(lambda: room.updates_with(game, "timed_out"))[0]["move"]


def test_a_bot_plays_on_for_a_player_who_timed_out(room):
    game = room.anna.create(seats=[{"player": room.anna.id}, {"bot": "random"}], clock=live(1, policy="bot"))
    room.once(game, lambda view: view["seats"][0]["change"] == "timed_out" and view["version"] > 6)
    room.direct("Adjudicate", game)
    seat = room.direct("GetResult", game).seats[0]
    assert (seat.player, seat.bot, seat.given_up) == (room.anna.id, "standard", False)


def test_a_forfeit_loses_the_game(room):
    game = room.start(clock=live(1, policy="forfeit"))
    assert places(room.once(game, lambda view: view["finished"])) == [2, 1]
    assert "Anna forfeits the game." in room.lines(game)


def moves_up_to_an_offer(title, options, offering):
    """Of a game of two, and the seat that must answer."""
    game, chance, made = roundhouse.new_game(title, ["Anna", "Ben"], **options), random.Random(1), []
    while not any(isinstance(move.message, AnswerOffer) for move in game.moves()):
        offers = [move for move in game.moves() if isinstance(move.message, offering)]
        made.append(chance.choice(offers or game.moves()))
        game.play(made[-1])
    return [write_move(move.seat, move.message) for move in made], game.next_seat


@pytest.mark.parametrize(
    ("title", "options", "offering"),
    [pytest.param("1882", FIXED, BuyTrain, marks=pytest.mark.long), ("1830", {}, OfferForPrivate)],
    ids=["for a train", "for a player's private"],
)
def test_an_offer_runs_on_the_other_seats_clock_and_expires_as_declined_whatever_the_policy(
    room, title, options, offering
):
    moves, seller = moves_up_to_an_offer(title, options, offering)
    game = room.start(title=title, clock=live(4, policy="forfeit"), options={"rail": options})
    room.direct("Pause", game)
    for move in moves:
        room.once(game, lambda view: view["status"] == "paused")
        room.direct("MoveFor", game, move=move)
    room.direct("AddTime", game, seat=1 - seller, seconds=600)
    room.direct("Resume", game)
    (expiry,) = eventually(lambda: room.updates_with(game, "timed_out"))
    assert expiry["move"] == {"seat": seller, "rail": {"answer_offer": {"accept": False}}}
    view = room.anna.read(game)
    assert (view["finished"], view["to_act"]) == (False, [1 - seller])
    assert [seat["player"] for seat in view["seats"]] == [room.anna.id, room.ben.id]


@pytest.fixture(scope="module")
def restarted(tmp_path_factory):
    """A platform, a room and a game whose whole bank would have gone while the platform was stopped."""
    data = tmp_path_factory.mktemp("restarted")
    with Platform(data) as platform, Room(platform) as room:
        game = room.start(clock=live(6, policy="forfeit"))
    time.sleep(6)
    with Platform(data) as platform, Room(platform) as room:
        yield platform, room, game


@pytest.mark.long
def test_clocks_survive_a_restart_and_nobody_is_charged_for_it(restarted):
    _, room, game = restarted
    assert places(room.once(game, lambda view: view["finished"])) == [2, 1]
    credit, time_out = (room.updates_with(game, each)[0] for each in ("outage_credited", "timed_out"))
    assert credit["version"] <= time_out["version"]


def test_nobody_times_out_while_a_service_is_down(restarted):
    platform, room, _ = restarted
    game = room.start(clock=live(6, policy="forfeit"))
    os.kill(platform.pids["market"], signal.SIGSTOP)
    try:
        time.sleep(8)
    finally:
        os.kill(platform.pids["market"], signal.SIGCONT)
    room.direct("Pause", game)
    assert room.anna.read(game)["clocks"]["seconds_left"][0] > 0
    assert room.updates_with(game, "outage_credited")
    assert not room.updates_with(game, "timed_out")
