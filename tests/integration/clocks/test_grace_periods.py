"""Grace periods after a restore or a long outage."""

import os
import signal
import time
from contextlib import closing

import pytest

from roundhouse_eventstore.games.grace_periods import downtime
from roundhouse_eventstore.games.log import GameLog
from roundhouse_eventstore.uptime import record_heartbeat, record_restore
from roundhouse_kernel.time_spans import Span
from roundhouse_proto.log.v1.log_pb2 import Entry
from tests.support.clocks.entries import started
from tests.support.clocks.room import Room, live
from tests.support.eventstore.helpers import batch, created
from tests.support.gateway.visitor import PASS, Visitor, messages
from tests.support.platform import Platform, roundhouse
from tests.support.storage.helpers import said
from tests.support.waiting import eventually


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("down", "restored", "grace_seconds"),
    [(59, False, 0), (60, False, 60), (5000, False, 900), (5, True, 30), (45, True, 45)],
)
async def test_a_long_outage_or_a_restore_is_followed_by_a_grace_period(store, down, restored, grace_seconds):
    clocks = started(time=1000).clocks
    await record_heartbeat(store, 1010)
    await record_restore(store, 1011 if restored else 500)
    await record_heartbeat(store, back := 1010 + down)
    uncounted = (await downtime(store, "1882", clocks, back + 1)).uncounted
    assert uncounted == [Span(1010, back + grace_seconds)]
    assert clocks.deadline(0, uncounted) == 1100 + down + grace_seconds


@pytest.mark.anyio
async def test_a_grace_period_ends_for_each_player_with_their_move(store, monkeypatch):
    log, game = GameLog(store), created("anna", "ben")
    game.clock.live.bank_seconds = 100
    now = [10_000]
    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(time, "time_ns", lambda: now[0] * 10**9)
    await log.create("g", game, [batch(0)])
    await record_heartbeat(store, now[0])
    now[0] += 600
    await record_heartbeat(store, now[0])
    for seat, player in (0, "anna"), (1, "ben"), (0, "anna"):
        now[0] += 2
        await record_heartbeat(store, now[0])
        entry = Entry(player=player, batch=batch(1 - seat))
        entry.batch.move.seat = seat
        written = await log.append(await log.record("g"), [entry])
    assert written.record.clocks.left == (98, 100)


@pytest.mark.long
def test_a_restore_holds_the_clocks_and_tells_the_players(tmp_path):
    file = tmp_path / "backup"
    with Platform(tmp_path / "old") as old, Room(old) as room:
        untimed = room.start()
        game = room.start(players=3, clock=live(20, policy="forfeit"))
        said(roundhouse("backup", file, "--data", old.data))
        room.anna.move(game, PASS).raise_for_status()
        eventually(lambda: "your_turn" in str(room.ben.read("/v1/feed")))
        heard, headers = room.ben.read("/v1/feed")["version"], room.ben.headers
    said(roundhouse("restore", file, "--data", tmp_path / "new"))

    with Platform(tmp_path / "new") as new, closing(Visitor(new.url)) as ben:
        ben.headers = headers

        def told():
            notices = ben.read("/v1/feed", after=heard)["notices"]
            return {f"/v1/games/{each['game']}" for each in notices if each["kind"] == "restored"}

        eventually(lambda: told() == {game, untimed})
        assert "restored from a backup" in str(ben.read(f"{game}/events"))
        first = ben.read(game)["clocks"]
        time.sleep(0.5)
        later = ben.read(game)["clocks"]
        assert (later["held"], later["running"]) == (True, [])
        assert 0 < later["held_seconds"] < first["held_seconds"]
        assert later["seconds_left"] == first["seconds_left"]
        with ben.listen(game, after=50) as stream:
            assert next(messages(stream))
        said(roundhouse("backup", tmp_path / "again", "--data", new.data))
        said(roundhouse("restore", tmp_path / "again", "--check"))


@pytest.mark.long
def test_a_frozen_title_holds_only_its_own_clocks_until_up_restarts_it(tmp_path):
    with Platform(tmp_path) as platform, Room(platform) as room:
        held = room.start(title="civilization", clock=live(8, policy="forfeit"))
        running = room.start(clock=live(8, policy="forfeit"))
        os.kill(frozen := platform.pids["civilization"], signal.SIGSTOP)
        room.once(running, lambda view: view["finished"])
        assert "civilization is frozen" in said(roundhouse("status", "--data", tmp_path))
        eventually(lambda: platform.pids.get("civilization", frozen) != frozen and platform.is_ready())
        assert room.anna.read(held)["finished"] is False
        assert "civilization has been frozen" in platform.errors()
