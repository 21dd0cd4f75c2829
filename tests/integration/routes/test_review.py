import json
from contextlib import closing

import pytest

import roundhouse
from roundhouse_proto.rail.v1.moves_pb2 import RunTrains
from tests.support.gateway.visitor import Visitor
from tests.support.paths import SHARED
from tests.support.routes.command import routes

RECORDED = SHARED / "1882"


@pytest.fixture(scope="module")
def played():
    """An export in which every other run leaves a train at home, and each run's revenue and best."""
    game, bot, runs = (
        roundhouse.new_game("1882", ["Anna", "Ben", "Cleo"], seed=1),
        roundhouse.bot("random", seed=1),
        [],
    )
    while len(runs) < 6:
        listed = [move.message for move in game.moves() if isinstance(move.message, RunTrains)]
        if not listed:
            game.play(bot.choose(game.view(game.next_seat)))
            continue
        best = [route.revenue for route in listed[0].routes]
        idle = len(runs) % 2
        game.play(RunTrains(routes=listed[0].routes[idle:]))
        runs.append((sum(best[idle:]), sum(best)))
    return game.export(), runs


@pytest.fixture(scope="module")
def anna(platform):
    with closing(Visitor(platform.url, "Anna")) as visitor:
        yield visitor


def review(export, *options):
    return json.loads(routes(export, "--json", *options).stdout)


def earnings(report):
    return [(run["played"], run["best"]) for run in report["runs"]]


def test_every_run_shows_what_was_earned_and_what_could_have_been(played):
    export, runs = played
    report = review(export)
    assert earnings(report) == runs
    assert sum(total["missed"] for total in report["totals"]) == sum(best - got for got, best in runs) > 0
    actions = [action for action in json.loads(export)["actions"] if action["type"] == "run_routes"]
    assert [(r["action"], r["corporation"]) for r in report["runs"]] == [
        (a["id"], a["entity"]) for a in actions
    ]


def test_the_table_names_round_and_president_and_each_run_is_drawn(played, tmp_path):
    export, runs = played
    first = review(export)["runs"][0]
    lines = routes(export.decode().encode("utf-16"), "--svg", tmp_path).stdout.splitlines()
    assert first["president"] in ("Anna", "Ben", "Cleo")
    assert f"{first['action']} {first['round']} {first['corporation']} {first['president']}" in " ".join(
        lines[1].split()
    )
    assert lines[-1].startswith("Runs below the best: 3 of 6")
    assert len(list(tmp_path.iterdir())) == len(runs)


def test_a_gateway_gives_the_same_review(played, platform):
    export, runs = played
    assert earnings(review(export, "--server", platform.url)) == runs


@pytest.mark.parametrize(
    ("title", "currency"), [pytest.param("1830", "$", marks=pytest.mark.long), ("1889", "¥")]
)
def test_a_game_of_another_title_is_reviewed_here_and_by_a_gateway(title, currency, platform, anna):
    game, bot = roundhouse.new_game(title, ["Anna", "Ben", "Cleo"], seed=1), roundhouse.bot("random", seed=1)
    earned = []
    while len(earned) < 2:
        runs = [move.message for move in game.moves() if isinstance(move.message, RunTrains)]
        game.play(runs[0] if runs else bot.choose(game.view(game.next_seat)))
        earned += [sum(route.revenue for route in run.routes) for run in runs]
    assert earnings(review(game.export(), "--server", platform.url)) == [(each, each) for each in earned]
    assert routes(game.export()).stdout.endswith(f"0 of 2, by {currency}0 in all.\n")

    id = anna.post("/v1/games/import", content=game.export()).raise_for_status().json()["id"]
    stored = anna.read(f"/v1/games/{id}/runs")["runs"]
    then = anna.read(f"/v1/games/{id}/position", version=stored[0]["version"] - 1)["position"]
    assert [run["best"]["revenue"] for run in stored] == earned
    assert (then["title"], anna.post("/v1/routes", json=then).json()) == (title, stored[0]["best"])


def test_runs_before_an_illegal_action_are_still_reported(played):
    export, runs = played
    game = json.loads(export)
    game["actions"].append({"id": 9999, "type": "pass", "entity": "nobody", "entity_type": "player"})
    result = routes(json.dumps(game), "--json")
    assert (result.exit_code, earnings(json.loads(result.stdout))) == (1, runs)
    assert "Action 9999" in result.stderr


def test_an_export_that_is_cut_short_gets_one_error(played):
    result = routes(played[0][:-200])
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: The file is truncated")


@pytest.mark.recorded
def test_reviews_of_real_games_agree_with_the_recorded_positions():
    found = {
        f"{file.stem}@{run['action']}": (run["played"], run["best"])
        for file in (RECORDED / "games" / "real").glob("*.json")
        for run in review(file.read_bytes())["runs"]
    }
    recorded = map(json.loads, (RECORDED / "routes" / "real.jsonl").read_text().splitlines())
    expected = {position["name"]: (position["played"], position["best"]) for position in recorded}
    assert {name: found.get(name) for name in expected} == expected
