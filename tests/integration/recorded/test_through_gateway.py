import json

import pytest
from click.testing import CliRunner

from roundhouse.cli import main
from roundhouse.client import Client, Refused
from tests.support.recorded.games import (
    EXPORTS,
    assert_same_trace,
    cut_short,
    expected_trace,
    illegal_moves,
    name_of,
)

pytestmark = pytest.mark.recorded
QUICK = ("gen_1063", "walkthrough", "29133", "gen_2004")


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=name_of(path), marks=() if path.stem in QUICK else pytest.mark.long)
        for path in EXPORTS
    ],
)
def test_a_recorded_game_matches_its_trace_through_every_service(platform, path):
    result = CliRunner().invoke(main, ["replay", str(path), "--trace", "--server", platform.url])

    assert result.exit_code == 0, result.stderr
    assert_same_trace(map(json.loads, result.stdout.splitlines()), expected_trace(path))


def test_an_imported_game_stands_as_it_ended(platform):
    [path] = [path for path in EXPORTS if path.stem == "5585"]
    with Client(platform.url) as client:
        game = client.game(client.import_game(path.read_bytes()))

    scores = {str(101 + standing.seat): standing.score for standing in game.standings}
    assert scores == expected_trace(path)[-1]["result"]


@pytest.mark.long
def test_the_services_refuse_every_illegal_move(platform):
    with Client(platform.url) as client:
        for case in illegal_moves():
            with pytest.raises(Refused, match=f"^Action {case['after'] + 1} "):
                client.import_game(
                    cut_short(case["title"], case["game"], case["after"], then=[case["action"]])
                )
