"""Clocks and places, folded from entries with given times."""

import pytest

from roundhouse_eventstore.games.results import standings_of
from roundhouse_eventstore.streams.store import Head
from roundhouse_kernel.time_spans import Span
from roundhouse_proto.game.v1.game_pb2 import Standing
from roundhouse_proto.log.v1.log_pb2 import Entry
from tests.support.clocks.entries import HOUR, LIVE, at, change, started, then


def nightly(hours, start="22:00", end="08:00", zone="Europe/Berlin"):
    pause = {"start": start, "end": end, "time_zone": zone}
    return {"correspondence": {"hours_per_move": hours, "nightly_pause": pause}}


def outage(start, end):
    return {"outage_credited": {"start": {"seconds": start}, "end": {"seconds": end}}}


def test_only_the_seat_to_act_is_charged_and_a_move_earns_the_increment():
    game = then(started(), 30, mover=0, to=[1])
    assert game.clocks.left_at(40)[:2] == [75, 90]
    assert game.alarm.due == 130


def test_a_vote_earns_no_increment():
    assert then(started(), 30, mover=0, to=[0], aside=True).alarm.due == 100


def test_a_settling_game_charges_nobody():
    settling = then(started(), 10, mover=0, to=[])
    assert settling.alarm is None
    assert then(settling, 70, to=[1]).clocks.left_at(70)[:2] == [95, 100]


def test_a_paused_game_charges_nobody():
    paused = then(started(), 10, {"paused": {}})
    assert (paused.alarm, paused.to_act) == (None, ())
    assert then(paused, 1000, {"resumed": {}}).alarm.due == 1090


def test_a_bot_is_not_timed():
    assert then(started(), 10, mover=0, to=[2]).alarm is None


def test_added_time_puts_the_deadline_off():
    assert then(started(), 10, {"time_added": {"seat": 0, "seconds": 60}}).alarm.due == 160


def test_an_outage_is_not_charged_even_if_credited_twice():
    assert then(started(), 500, outage(20, 480), outage(20, 480)).alarm.due == 560
    assert started().clocks.deadline(0, [Span(20, 480)]) == 560


def test_a_seat_that_timed_out_has_no_time_until_play_passes_on():
    game = then(started(), 101, {"timed_out": {"seat": 0}}, mover=0, to=[])
    game = then(game, 102, to=[0])
    assert game.alarm.due == 102
    game = then(game, 103, {"timed_out": {"seat": 0}}, mover=0, to=[1])
    assert game.clocks.left[0] == 10


def test_a_substitute_starts_with_a_full_bank():
    assert then(started(), 90, change(0, "SUBSTITUTED", player="dora")).alarm.due == 190


def test_by_correspondence_every_move_has_the_same_hours():
    game = then(started({"correspondence": {"hours_per_move": 24}}), 20 * HOUR, mover=0, to=[0])
    assert game.alarm.due == 44 * HOUR


@pytest.mark.parametrize(
    ("clock", "start", "deadline"),
    [
        (nightly(4), "2026-01-10T10:00+01:00", "2026-01-10T14:00+01:00"),
        (nightly(4), "2026-01-10T20:00+01:00", "2026-01-11T10:00+01:00"),
        (nightly(4), "2026-01-11T03:00+01:00", "2026-01-11T12:00+01:00"),
        (nightly(30), "2026-01-10T08:00+01:00", "2026-01-12T10:00+01:00"),
        (nightly(4), "2026-03-28T20:00+01:00", "2026-03-29T10:00+02:00"),
        (nightly(4), "2026-10-24T20:00+02:00", "2026-10-25T10:00+01:00"),
        (nightly(2, "01:00", "07:00", "Asia/Tokyo"), "2026-01-10T00:00+09:00", "2026-01-10T08:00+09:00"),
    ],
)
def test_nights_are_off_by_the_wall_clock_of_their_time_zone(clock, start, deadline):
    game = started(clock, at(start))
    assert game.alarm.due == at(deadline)
    assert game.clocks.left_at(at(deadline) - 60)[0] == 60


def test_no_clock_ticks_at_night():
    clocks = started(nightly(4), at("2026-01-10T20:00+01:00")).clocks
    assert clocks.ticking(at("2026-01-10T21:00+01:00")) == (0,)
    assert clocks.ticking(at("2026-01-10T23:00+01:00")) == ()


def test_an_outage_at_night_is_not_given_back_on_top_of_the_night():
    clocks = started(nightly(4), at("2026-01-10T20:00+01:00")).clocks
    down = Span(at("2026-01-10T21:00+01:00"), at("2026-01-11T02:00+01:00"))
    assert clocks.deadline(0, [down]) == at("2026-01-11T11:00+01:00")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([change(0, "RESIGNED")], [4, 1, 1, 3]),
        ([change(0, "RESIGNED"), change(3, "FORFEITED")], [4, 1, 1, 3]),
        ([change(3, "RESIGNED"), change(0, "FORFEITED")], [3, 1, 1, 4]),
        ([change(0, "NO_SHOW"), change(1, "NO_SHOW")], [3, 3, 1, 2]),
        ([change(0, "TIMED_OUT")], [1, 2, 2, 4]),
        ([change(0, "NO_SHOW"), change(0, "SUBSTITUTED", player="dora")], [1, 2, 2, 4]),
    ],
)
def test_seats_that_were_given_up_place_last_and_the_first_to_go_is_last_of_all(changes, expected):
    game = started()
    for each in changes:
        game = then(game, 1, each)
    standings = [Standing(seat=seat, place=place) for seat, place in enumerate([1, 2, 2, 4])]
    assert [each.place for each in standings_of(game, standings)] == expected


@pytest.mark.parametrize(("clock", "full"), [(LIVE, 100), ({"correspondence": {"hours_per_move": 1}}, HOUR)])
def test_moving_and_undoing_earns_no_time(clock, full):
    game = started(clock)
    for time in (10, 20, 30):
        entry = Entry(time={"seconds": time}, play_version=game.version + 1)
        entry.batch.MergeFrom(
            type(entry.batch)(move={"seat": 0}, turn={"seats": [1], "services": ["market"]})
        )
        game = then(game.after(entry, Head(game.version + 1)), time, {"rewound": {"to_version": 2}}, to=[0])

    assert game.clocks.left_at(30)[0] == full - 30


def test_undoing_past_a_bots_reply_earns_no_time():
    game = started()
    for seat, following in (0, 2), (2, 0):
        entry = Entry(time={"seconds": 10}, play_version=game.version + 1)
        entry.batch.MergeFrom(
            type(entry.batch)(move={"seat": seat}, turn={"seats": [following], "services": ["market"]})
        )
        game = game.after(entry, Head(game.version + 1))

    assert then(game, 10, {"rewound": {"to_version": 2}}, to=[0]).clocks.left[0] == 90
