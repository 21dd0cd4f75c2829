"""What an outage does to a tournament's times, with the time given."""

from datetime import datetime

import pytest

from roundhouse_kernel.time_spans import Span
from roundhouse_proto.tournaments.v1.news_pb2 import HAPPENING_PUT_OFF
from roundhouse_tournaments.rules import progress, views
from roundhouse_tournaments.rules.outages import end_of_wait, postpone
from tests.support.tournaments.rules import START, announced, apply, command, play, started


def after(tournament, last_heartbeat, *outages):
    """When it next acts. Hearing of the same outages again changes nothing."""
    spans = [Span(*each) for each in outages]
    apply(tournament, postpone(tournament, spans, last_heartbeat), last_heartbeat)
    assert postpone(tournament, spans, last_heartbeat) == []
    return progress.next_alarm(tournament)


@pytest.mark.parametrize(
    ("outages", "deadline"),
    [
        ([(40, 50)], 110),
        ([(40, 30_040)], 30_100),
        ([(40, 140), (150, 160)], 210),
        ([(-20, 5)], 105),
        ([(101, 200)], 100),
    ],
)
def test_a_round_keeps_the_time_that_it_had_left(outages, deadline):
    assert after(started(4, round_seconds=100), outages[-1][1], *outages) == deadline


def test_an_outage_is_made_up_for_once_it_has_ended_and_is_announced():
    tournament = started(4, round_seconds=100)
    assert after(tournament, 40, (40, 500)) == 100
    assert after(tournament, 600, (40, 600)) == 660
    assert after(tournament, 620, (40, 600), (610, 620)) == 670
    assert views.summary(tournament, "").deadline == "1970-01-01T00:11:10+00:00"
    assert [bulletin.kind for bulletin, _ in tournament.bulletins].count(HAPPENING_PUT_OFF) == 2


def test_a_pause_in_an_outage_is_not_counted_twice():
    tournament = started(4, round_seconds=100)
    command(tournament, 50, pause={})
    after(tournament, 40, (40, 55))
    command(tournament, 300, resume={})
    assert after(tournament, 300, (40, 200)) == 360


def test_a_round_gains_nothing_from_an_outage_of_the_round_before():
    tournament = started(4, round_seconds=100)
    play(tournament, tournament.rounds[0].tables[0])
    apply(tournament, progress.react(tournament, 60), 60)
    assert after(tournament, 70, (10, 20), (55, 70)) == 170


@pytest.mark.parametrize(
    ("outage", "later"),
    [((-9000, -1000), 0), ((-60, -55), 0), ((-9000, -300), 600), ((-20, 10), 40), ((-9000, 7200), 8100)],
)
def test_players_have_time_to_come_back_before_the_start(outage, later):
    tournament, (down, up) = announced(), (START + each for each in outage)
    assert after(tournament, up, (down, up)) == START + later
    assert progress.react(tournament, START + later - 1) == []
    assert progress.react(tournament, START + later)[0].HasField("started")
    shown = views.summary(tournament, "").regulations.starts_at
    assert datetime.fromisoformat(shown).timestamp() == START + later


def test_a_start_that_the_service_alone_was_down_for_is_put_off_too():
    assert after(announced(), START + 5) == START
    assert after(announced(), START + 60) == START + 120


def test_a_start_that_was_past_when_the_organiser_acted_stands():
    assert after(announced(created_at=START + 50), START + 60) == START
    command(tournament := announced(), START - 5, pause={})
    command(tournament, START + 50, resume={})
    assert after(tournament, START + 51) == START


@pytest.mark.parametrize(
    ("outages", "end"),
    [
        ([], 60),
        ([(10, 15)], 65),
        ([(5, 55)], 110),
        ([(59, 9000)], 9900),
        ([(-2000, -100)], 800),
        ([(-50, -40)], 60),
        ([(61, 9000)], 60),
    ],
)
def test_nobody_is_a_no_show_for_an_outage(outages, end):
    assert end_of_wait(0, 60, [Span(*each) for each in outages]) == end
