"""Whole platforms whose stores lose data, and the ways out that their messages name."""

import os
import random
import shutil
import signal
from contextlib import closing

import httpx
import pytest

from tests.support.gateway.visitor import Visitor, refusal
from tests.support.platform import Platform, roundhouse
from tests.support.redis_topologies import running_single
from tests.support.storage.helpers import said
from tests.support.system import AT_ONCE, archived, complaint, ended_game
from tests.support.waiting import eventually


def metric(platform, name):
    lines = httpx.get(f"{platform.url}/metrics", trust_env=False).text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"{name} "))


@pytest.mark.long
def test_an_outside_redis_that_comes_back_empty_serves_nothing_until_it_is_restored(tmp_path):
    data, file = tmp_path / "data", tmp_path / "backup"
    with running_single(tmp_path) as redis:
        outside, (node,) = {"ROUNDHOUSE_REDIS_URL": redis.url}, redis.nodes

        def empty():
            redis.kill(node)
            shutil.rmtree(node.folder / "appendonlydir")
            redis.restart(node)

        with Platform(data, **outside) as platform, closing(Visitor(platform.url, "Cleo")) as cleo:
            game = cleo.create(cleo, cleo)
            before = cleo.read(game)
            said(roundhouse("backup", file, "--data", data, **outside))

            empty()
            eventually(lambda: refusal(cleo.get(game)) == (503, "storage_damaged"))
            for response in cleo.get("/v1/games"), cleo.post("/v1/players", json={"name": "Ben"}):
                assert refusal(response) == (503, "storage_damaged")
            assert not platform.is_ready()
            eventually(lambda: metric(platform, "roundhouse_redis_data_lost"))
            eventually(lambda: "Redis has lost acknowledged data" in platform.errors())
            assert "has lost" in complaint(roundhouse("backup", file, "--data", data, **outside))

            said(roundhouse("restore", file, "--data", data, **outside))
            eventually(lambda: platform.is_ready() and cleo.get(game).is_success)
            assert cleo.read(game) == before
        empty()
        assert "accept-loss" in complaint(roundhouse("up", "--port", 0, "--data", data, **outside))
        assert node.client.dbsize() == 0


@pytest.mark.long
@pytest.mark.parametrize("way_out", ["accept-loss", "restore"])
def test_up_stops_at_a_cut_file_and_each_way_out_works(tmp_path, way_out):
    data, file = tmp_path / "data", tmp_path / "backup"
    with Platform(data, **AT_ONCE) as platform:
        cleo = Visitor(platform.url, "Cleo")
        game = cleo.create(cleo, cleo)
        cleo.play(game, random.Random(1), 3)
        said(roundhouse("backup", file, "--data", data))
        (log,) = data.rglob("*.incr.aof")
        size = log.stat().st_size
        cleo.end(game)
        later = ended_game(cleo)
        archived(data, 2)
        os.kill(platform.process.pid, signal.SIGSTOP)
        os.kill(platform.pids["redis"], signal.SIGKILL)
        os.truncate(log, size + 3)
        os.kill(platform.process.pid, signal.SIGCONT)
        assert platform.process.wait(30) == 1
        assert "was cut short" in platform.errors()
    assert "was cut short" in complaint(roundhouse("up", "--port", 0, "--data", data))

    said(roundhouse(way_out, *([file] if way_out == "restore" else []), "--data", data))
    with Platform(data) as platform, closing(cleo):
        cleo.base_url = platform.url
        # The archive had both games to their end.
        assert cleo.read(game)["finished"] and cleo.read(later)["finished"]
        cleo.play(cleo.create(cleo, cleo), random.Random(1), 3)


@pytest.mark.long
@pytest.mark.parametrize("damage", [os.unlink, lambda path: os.truncate(path, 5000)], ids=["deleted", "cut"])
def test_a_lost_archive_is_reported_and_the_rest_is_backed_up(tmp_path, damage):
    data, file = tmp_path / "data", tmp_path / "backup"
    with Platform(data, **AT_ONCE) as platform:
        cleo = Visitor(platform.url, "Cleo")
        lost = ended_game(cleo)
        archived(data, 1)
        said(roundhouse("backup", file, "--data", data))
    damage(data / "archive.sqlite")

    def only_the_lost_game_is_missing():
        assert refusal(cleo.get(lost)) == (503, "archive_incomplete")
        assert eventually(lambda: cleo.games("mine")) == [kept]
        assert cleo.read("/v1/games", list="mine")["incomplete"]

    with Platform(data, **AT_ONCE) as platform:
        cleo.base_url = platform.url
        assert "has lost 1 finished game" in platform.errors()
        assert "has lost 1" in roundhouse("status", "--data", data).stdout
        assert metric(platform, "roundhouse_archive_lost_games") == 1
        kept = ended_game(cleo)
        archived(data, 1)
        only_the_lost_game_is_missing()
        second = roundhouse("backup", file, "--data", data)
        assert (second.returncode, "is incomplete" in second.stderr) == (0, True)

    said(roundhouse("restore", file, "--data", tmp_path / "new"))
    with Platform(tmp_path / "new") as platform, closing(cleo):
        cleo.base_url = platform.url
        only_the_lost_game_is_missing()
        said(roundhouse("restore", "--lost-games", f"{file}.before-loss", "--data", platform.data))
        assert cleo.read(lost)["finished"]
        assert cleo.games("mine") == [kept, lost]
        assert not cleo.read("/v1/games", list="mine")["incomplete"]
