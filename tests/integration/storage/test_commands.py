"""The commands as an operator runs them."""

import asyncio
import os
import signal

import pytest
from click.testing import CliRunner

from roundhouse.cli import main
from tests.support.gateway.visitor import Visitor
from tests.support.platform import Platform, roundhouse
from tests.support.redis_topologies import running_sentinel
from tests.support.storage.helpers import command_settings, contents, fill, said
from tests.support.tournaments.events import QUICK, Event, accepted
from tests.support.waiting import eventually


@pytest.mark.anyio
async def test_from_the_environment_to_a_folder_that_is_not_in_use(new_site, redis_url, file, tmp_path):
    await fill(site := new_site(archive := f"sqlite:///{tmp_path}/source.sqlite"))
    settings, data = command_settings(site.store, redis_url), tmp_path / "data"
    assert "Backed up 24 streams" in said(
        roundhouse("backup", file, **settings, ROUNDHOUSE_ARCHIVE_URL=archive)
    )
    assert "Restored 24 streams" in said(roundhouse("restore", file, "--data", data))
    assert "20 streams in Redis and 1 archived" in said(roundhouse("rebuild", "--data", data))


@pytest.mark.anyio
async def test_every_command_works_under_sentinel_and_the_replica_gets_it_all(new_site, file, tmp_path):
    (tmp_path / "redis").mkdir()
    with running_sentinel(tmp_path / "redis", down_after_ms=60_000) as redis:
        archives = {new_site(url := f"sqlite:///{tmp_path}/{name}", redis.url): url for name in "ab"}
        source, target = archives

        async def run(site, *arguments):
            settings = command_settings(site.store, redis.url)
            settings |= {"ROUNDHOUSE_REDIS_REPLICAS": "1", "ROUNDHOUSE_ARCHIVE_URL": archives[site]}
            result = await asyncio.to_thread(CliRunner().invoke, main, [*map(str, arguments)], env=settings)
            assert result.exit_code == 0, result.output
            return result.output

        await fill(source)
        assert "Backed up 24 streams" in await run(source, "backup", file)
        assert "Restored 24 streams" in await run(target, "restore", file)
        (replica,) = redis.replicas()
        assert len(replica.client.keys(f"{target.store.keys.prefix}:*:log:*")) == 20
        whole = await contents(source.store)
        assert await contents(target.store) == whole

        master = redis.masters()[0].client
        master.delete(*master.keys(f"{target.store.keys.prefix}:*:due:parked"))
        assert await run(target, "parked", "list") == "No game is parked.\n"
        assert "20 streams in Redis and 1 archived" in await run(target, "rebuild")
        assert await contents(target.store) == whole

        assert (await run(target, "parked", "list")).splitlines()[1].split()[:3] == ["parked", "relay", "map"]
        assert "Service: map" in await run(target, "parked", "show", "parked")
        await run(target, "parked", "resume", "parked")
        assert (await target.log.record("parked")).to_act == (1,)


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
