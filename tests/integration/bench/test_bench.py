"""`roundhouse bench`, at its smallest. No test here says how fast anything must be."""

import json
import socket
from statistics import mean

import pytest
from click.testing import CliRunner

from roundhouse.bench.scripts import one_of_each_family
from roundhouse.cli import main
from tests.support.platform import roundhouse

SMALL = "--clients", "2", "--games", "2", "--scripts", "1", "--rounds", "2"


@pytest.mark.long
def test_it_plays_both_titles_on_a_server_beside_the_floor(platform):
    done = CliRunner().invoke(main, ["bench", "--server", platform.url, *SMALL, "--part", "many", "--json"])
    assert done.exit_code == 0, done.output
    report = json.loads(done.stdout)
    first, both, second, again, third, unary, _, rail, civilization = runs = report["runs"]
    assert [run["name"] for run in runs[1:]] == [
        "both titles",
        "floor, multiplexed",
        "both titles",
        "floor, multiplexed",
        "floor",
        "floor, pooled",
        "1882",
        "civilization",
    ]
    assert all(run["moves"] == 40 and 0 < run["p50_ms"] <= run["p99_ms"] for run in runs)
    assert rail["hand_overs"] > civilization["hand_overs"] == 0
    assert first["processes"].keys() == {"redis", "service", "gateway", "load generator"}
    assert both["cpu_ms_per_move"] is None
    ours, floor = (
        mean(r["moves_per_second"] for r in each) for each in ([both, again], [first, second, third])
    )
    assert report["share_of_multiplexed_floor"] == pytest.approx(ours / floor, abs=0.01)
    assert report["share_of_floor"] == pytest.approx(ours / unary["moves_per_second"], abs=0.01)


def test_another_title_can_stand_for_its_family():
    assert one_of_each_family() == ["1882", "civilization"]
    assert one_of_each_family("1889") == ["1889", "civilization"]


@pytest.mark.long
def test_it_starts_a_platform_of_its_own_and_leaves_nothing(tmp_path):
    done = roundhouse("bench", *SMALL, "--scratch", tmp_path, ROUNDHOUSE_REDIS_URL="not one to write to")
    assert done.returncode == 0, done.stderr
    for wanted in "both, at tables", "both, many games", "MEMORY, MIB", "operations", "CPU for a move":
        assert wanted in done.stdout
    assert not list(tmp_path.iterdir())


def test_bad_input_is_named():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for arguments, reason in (
            (["--games", "3"], "32 clients need a game each"),
            (["--server", "nonsense"], "it should look like http://"),
            (["--server", f"http://127.0.0.1:{closed.getsockname()[1]}"], "Cannot reach"),
        ):
            done = CliRunner().invoke(main, ["bench", *arguments])
            assert done.exit_code and reason in done.output
