"""Who sees the names in an imported, forked or hot-seat game."""

import re

import pytest
from click.testing import CliRunner

import roundhouse
from roundhouse.cli import main
from roundhouse.client import Client
from tests.support.gateway.visitor import refusal

NAMES = ["Ada", "Bo"]
FILE = roundhouse.new_game("1882", NAMES, seed=1).export()


def path(response):
    return "/v1/games/" + response.raise_for_status().json()["id"]


def names(player, game):
    return [seat["name"] for seat in player.read(game)["seats"]]


@pytest.mark.parametrize(("query", "status"), [("", 404), ("?private=true", 404), ("?private=false", 200)])
def test_an_import_and_its_fork_are_private_unless_the_importer_says_otherwise(
    anna, anonymous, query, status
):
    game = path(anna.post(f"/v1/games/import{query}", content=FILE))
    assert (game in anonymous.games("watch")) == (status == 200)
    anna.end(game)
    fork = path(anna.post(f"{game}/fork", json={"version": 2}))
    hidden = path(anna.post(f"{game}/fork", json={"version": 2, "private": True}))

    assert [anonymous.get(each).status_code for each in (game, fork, hidden)] == [status, status, 404]
    assert names(anna, game) == names(anna, fork) == NAMES


def test_so_it_is_with_the_python_client(platform):
    with Client(platform.url) as client:
        games = client.import_game(FILE), client.import_game(FILE, private=False)
        assert [client.game(game).private for game in games] == [True, False]


def test_replay_gives_its_guests_token_for_a_private_game(platform, anonymous):
    def replay(*more):
        arguments = ["replay", "-", "--server", platform.url, *more]
        result = CliRunner().invoke(main, arguments, input=FILE, env={"ROUNDHOUSE_TOKEN": ""})
        return "/v1/games/" + re.search(r"game (\w+) on", result.stdout)[1], result.stderr

    game, advice = replay()
    token = {"Authorization": "Bearer " + re.search(r"ROUNDHOUSE_TOKEN=(\S+)", advice)[1]}

    assert [anonymous.get(game, headers=each).status_code for each in ({}, token)] == [404, 200]
    assert anonymous.get(replay("--public")[0]).status_code == 200


def test_the_creator_may_name_their_own_seats_and_no_others(anna, ben):
    def create(*seats):
        return anna.post("/v1/games", json={"title": "1882", "seats": seats})

    own, named = {"player": anna.id}, {"player": anna.id, "name": " Ada "}

    assert names(anna, path(create(named, own, {"player": ben.id}))) == ["Ada", "Anna", "Ben"]
    assert refusal(create(own, {"player": ben.id, "name": "Bo"})) == (422, "seat_name")
    assert refusal(create(own, named | {"name": "a\nb"})) == (422, "name_control")
