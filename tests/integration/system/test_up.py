"""Starting, stopping and starting again."""

import json
import signal
from pathlib import Path

import httpx
import psutil
import pytest

from tests.support.hot_seat import HotSeat
from tests.support.platform import Platform, roundhouse
from tests.support.waiting import eventually, is_gone


def family(platform):
    return psutil.Process(platform.process.pid).children(recursive=True)


def test_status_lists_each_part_as_a_live_process_of_its_own(platform):
    status = json.loads(roundhouse("status", "--data", platform.data, "--json").stdout)
    pids = {process["name"]: process["pid"] for process in status["processes"]}

    assert set(pids) == {"redis", "gateway", "routes", "routing", "bots"} | {
        "lobby",
        "market",
        "map",
        "operations",
        "civilization",
        "tournaments",
        "notices",
    }
    assert sorted(pids.values()) == sorted(one.pid for one in psutil.Process(platform.process.pid).children())
    assert platform.url in roundhouse("status", "--data", platform.data).stdout


def test_nothing_listens_beyond_loopback(platform):
    sockets = [connection for process in family(platform) for connection in process.net_connections()]
    hosts = {one.laddr.ip.removeprefix("::ffff:") for one in sockets if one.status == psutil.CONN_LISTEN}
    assert hosts == {"127.0.0.1"}


@pytest.mark.parametrize(
    "ending",
    [
        signal.SIGINT,
        *(pytest.param(each, marks=pytest.mark.long) for each in (signal.SIGKILL, signal.SIGHUP)),
    ],
    ids=lambda ending: ending.name,
)
def test_however_up_ends_nothing_outlives_it_and_the_next_has_its_games(tmp_path, ending):
    data = Path("my games", 'Régina\'s "best" $HOME', *["far" * 60] * 4)
    with Platform(data, cwd=tmp_path) as first:
        table = HotSeat(first.url)
        table.play(moves=10)
        table.choose()
        before, processes = table.game(), family(first)

        assert first.stop(ending) == (-ending if ending == signal.SIGKILL else 0)

    with Platform(data, cwd=tmp_path, port=first.port):
        assert all(map(is_gone, processes))
        assert table.game() == before
        table.play(moves=10)
        assert table.stored() == table.acknowledged


def test_two_platforms_run_side_by_side_and_one_stops_quietly(platform, tmp_path):
    here = HotSeat(platform.url)
    with Platform(tmp_path) as other:
        there = HotSeat(other.url)
        for table in here, there:
            table.play(moves=5)
        assert httpx.get(other.url + here.path, trust_env=False).status_code == 404
        processes = family(other)

        assert other.stop() == 0
        assert other.errors() == f"gRPC is at {other.grpc}\n"
        eventually(lambda: all(map(is_gone, processes)))

    here.play(moves=5)
    assert len(here.stored()) == 10


@pytest.mark.long
def test_on_an_outside_redis_a_folder_sees_its_own_games_and_no_others(redis_url, tmp_path):
    with Platform(tmp_path / "ours", ROUNDHOUSE_REDIS_URL=redis_url) as ours:
        assert "redis" not in ours.pids
        table = HotSeat(ours.url)
        table.play(moves=5)

    with Platform(tmp_path / "theirs", ROUNDHOUSE_REDIS_URL=redis_url) as theirs:
        assert httpx.get(theirs.url + table.path, trust_env=False).status_code == 404

    with Platform(tmp_path / "ours", port=ours.port, ROUNDHOUSE_REDIS_URL=redis_url):
        assert table.stored() == table.acknowledged
