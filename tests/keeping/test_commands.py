"""The commands as an operator runs them."""

import os
import signal

import pytest

from tests.gateway.visitor import Visitor
from tests.keeping.support import command_settings, fill
from tests.support.platform import Platform, roundhouse
from tests.support.waiting import eventually
from tests.tournaments.events import QUICK, Event, accepted


def said(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.anyio
async def test_from_the_environment_to_a_folder_that_is_not_in_use(new_site, redis_url, file, tmp_path):
    await fill(site := new_site(archive := f"sqlite:///{tmp_path}/source.sqlite"))
    settings, data = command_settings(site.store, redis_url), tmp_path / "data"
    assert "Backed up 24 streams" in said(
        roundhouse("backup", file, **settings, ROUNDHOUSE_ARCHIVE_URL=archive)
    )
    assert "Restored 24 streams" in said(roundhouse("restore", file, "--data", data))
    assert "20 streams in Redis and 1 archived" in said(roundhouse("rebuild", "--data", data))


def test_a_folder_that_holds_no_platform_is_not_made(file, tmp_path):
    result = roundhouse("backup", file, "--data", tmp_path / "typo")
    assert (result.returncode, "is not a data folder" in result.stderr) == (1, True)
    assert not (tmp_path / "typo").exists()


@pytest.mark.long
@pytest.mark.timeout(900)
def test_a_tournament_bots_and_a_clock_go_on_from_a_live_backup(tmp_path, file):
    with Platform(tmp_path / "old", ROUNDHOUSE_ARCHIVE_AFTER_SECONDS="0") as old:
        organiser = Visitor(old.url, "Organiser")
        me = {"player": organiser.id}
        event = Event(organiser, **QUICK, rounds=3).with_bots(8).start()
        event.tables(2)
        os.kill(old.pids["bots"], signal.SIGSTOP)
        clock = {"live": {"bank_seconds": 20}, "on_timeout": "forfeit"}
        body = {"title": "1882", "seats": [me, {"bot": "random"}, me], "clock": clock}
        timed = accepted(organiser.post("/v1/games", json=body))["id"]
        said(roundhouse("backup", file, "--data", old.data))
        said(roundhouse("rebuild", "--data", old.data))
        first_round = [event.game(table) for table in event.tables(1)]
        assert event.summary()["stage"] != "finished"
        os.kill(old.pids["bots"], signal.SIGCONT)
    with Platform(tmp_path / "new") as new:
        said(roundhouse("restore", file, "--data", new.data))
        organiser.base_url = new.url
        assert not event.finished(600)["cut_short"]
        assert [event.game(table) for table in event.tables(1)] == first_round
        assert all(table["result"] for number in (2, 3) for table in event.tables(number))

        def milestones():
            return str(organiser.read(f"/v1/games/{timed}/events"))

        eventually(lambda: "log.timed_out" in milestones(), 120)
        assert "log.outage_credited" in milestones()
