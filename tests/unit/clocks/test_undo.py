"""An undo never earns time."""

import random

import pytest

from roundhouse_eventstore.games.record import GameRecord
from roundhouse_eventstore.streams.store import Head
from roundhouse_proto.log.v1.log_pb2 import Entry
from tests.support.clocks.entries import HOUR, PLAYERS, change
from tests.support.clocks.room import live

LIVE = live(100, 20)
DAILY = {"correspondence": {"hours_per_move": 24}}
AGREED = {"undo_agreed": {"seats": [1]}}


class Table:
    def __init__(self, clock):
        self.record, self.now, self.turns = GameRecord("game"), 0, {}
        self.add(0, {"game_created": {"seats": PLAYERS, "clock": clock}}, {"game_started": {}}, to=0)

    @property
    def left(self):
        return self.record.clocks.left_at(self.now)

    def add(self, seconds, *events, to=None, mover=None, player=""):
        self.now += seconds
        version = self.record.version + 1
        entry = Entry(time={"seconds": self.now}, platform_events=events, player=player)
        entry.play_version = self.record.play_version if to is None else version
        if to is not None:
            entry.batch.turn.seats.append(to)
            self.turns[version] = to
        if mover is not None:
            entry.batch.move.seat = mover
        self.record = self.record.after(entry, Head(version))

    def move(self, seconds, to, *events):
        self.add(seconds, *events, to=to, mover=self.record.turn.seats[0])

    def undo(self, seconds, version, *events, player="anna", every_clock=True):
        self.turns = {at: seat for at, seat in self.turns.items() if at <= version}
        rewound = {"rewound": {"to_version": version, "every_clock": every_clock}}
        self.add(seconds, *events, rewound, to=self.turns[version], player=player)


@pytest.mark.parametrize(("clock", "full"), [(LIVE, 100), (DAILY, 24 * HOUR)])
def test_an_agreed_undo_takes_back_what_every_seat_earned(clock, full):
    table = Table(clock)
    for times in 1, 2, 3:
        table.move(3, 1)
        table.move(2, 0)
        table.undo(1, 1, AGREED)
        assert table.left[:2] == [full - 4 * times, full - 2 * times]


def test_a_rewind_of_format_1_leaves_the_clocks_as_it_did_then():
    table = Table(LIVE)
    table.move(3, 1)
    table.move(2, 0)
    table.undo(1, 1, AGREED, every_clock=False)
    assert table.left[:2] == [116, 98]


def test_a_grace_period_after_a_time_out_is_taken_back():
    table = Table(LIVE)
    table.move(100, 1, {"timed_out": {"seat": 0}})
    assert table.left[0] == 20
    table.undo(1, 1, player="")
    assert table.left[0] == 0


def test_a_substitute_does_not_pay_for_the_moves_of_the_player_before():
    table = Table(LIVE)
    table.move(50, 1)
    table.add(1, change(0, "SUBSTITUTED", player="dora"))
    table.undo(1, 1, player="")
    assert table.left[0] == 100


@pytest.mark.parametrize(("events", "hours"), [([AGREED], 2.4), ([], 0)], ids=["agreed", "alone"])
def test_only_an_undo_that_others_allow_leaves_a_reserve(events, hours):
    table = Table(DAILY)
    table.move(20 * HOUR, 0)
    table.undo(10 * HOUR, 1, *events)
    assert table.left[0] == pytest.approx(hours * HOUR)


@pytest.mark.parametrize(("clock", "full"), [(LIVE, 100), (live(30, 0), 30), (DAILY, 24 * HOUR)])
@pytest.mark.parametrize("seed", range(20))
def test_no_undo_leaves_a_seat_more_time_than_it_had_then_or_has_now(clock, full, seed):
    chance, table = random.Random(seed), Table(clock)
    had = {1: table.left}
    for _ in range(150):
        seat, seconds = table.record.turn.seats[0], chance.randrange(full // 3)
        if chance.random() < 0.3:
            version, before = chance.choice(list(table.turns)), table.left
            events, player = chance.choice([([AGREED], "ben"), ([], "anna"), ([], "")])
            table.undo(seconds, version, *events, player=player)
            for left, then, now in zip(table.left, had[version], before, strict=True):
                assert 0 <= left <= min(then, now) + 1e-6
        elif seconds >= table.left[seat] and "player" in PLAYERS[seat]:
            table.move(seconds, chance.randrange(4), {"timed_out": {"seat": seat}})
        else:
            table.move(seconds, chance.randrange(4))
        had[table.record.version] = table.left
