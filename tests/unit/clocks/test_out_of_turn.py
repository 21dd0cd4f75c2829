"""A move out of turn leaves every clock and every wait as it was."""

import pytest

from roundhouse_eventstore.games.notifications import notifications
from roundhouse_proto.log.v1.log_pb2 import NEWS_TURN, Entry
from roundhouse_tournaments.service.no_shows import start_of_wait
from tests.support.clocks.entries import HOUR, started, then


def interrupted(game, time, to):
    """Ben, in seat 1, moves while the game waits for Anna."""
    return then(game, time, mover=1, to=to, out_of_turn=True)


def test_it_earns_no_increment_and_the_awaited_clock_runs_on():
    game = interrupted(started(), 30, to=[0])
    assert game.clocks.left_at(40)[:2] == [60, 100]
    assert game.alarm.due == 100


@pytest.mark.parametrize(
    "clock", [{"live": {"bank_seconds": HOUR}}, {"correspondence": {"hours_per_move": 1}}]
)
def test_play_that_comes_back_from_another_service_brings_no_fresh_time(clock):
    game = then(interrupted(started(clock), 600, to=[]), 602, to=[0])
    assert game.clocks.left_at(602)[:2] == [HOUR - 600, HOUR]


def test_it_saves_nobody_who_has_run_out_of_time():
    flagged = then(started(), 100, {"timed_out": {"seat": 0}})
    assert then(interrupted(flagged, 101, to=[]), 102, to=[0]).clocks.flagged == {0}


def test_the_awaited_player_is_not_told_again_but_another_is():
    waiting = started()
    settling = interrupted(waiting, 30, to=[])
    assert notifications(waiting, interrupted(waiting, 30, to=[0])) == []
    assert notifications(waiting, settling) == notifications(settling, then(settling, 31, to=[0])) == []
    [told] = notifications(settling, then(settling, 31, to=[3]))
    assert (told.player, told.news) == ("cleo", NEWS_TURN)


def test_a_tables_wait_restarts_only_if_play_passes_to_another_seat():
    settling = interrupted(started(time=10, tournament="open"), 30, to=[])
    back = then(settling, 31, to=[0])
    assert back.awaited_since == 10
    assert then(settling, 31, to=[3]).awaited_since == 31
    assert then(then(back, 40, mover=0, to=[]), 41, to=[0]).awaited_since == 41
    assert then(then(back, 40, {"paused": {}}), 50, {"resumed": {}}).awaited_since == 50


@pytest.mark.anyio
@pytest.mark.parametrize(("next_seat", "since"), [(0, 10), (1, 31)])
async def test_a_no_show_gets_no_longer_to_come(next_seat, since):
    def entry(time, seats, **batch):
        return Entry(
            time={"seconds": time}, batch={"turn": {"seats": seats, "services": ["market"]}, **batch}
        )

    entries = [entry(10, [0]), entry(30, [], move={"seat": 1}, out_of_turn=True), entry(31, [next_seat])]
    assert await start_of_wait(entries) == since
