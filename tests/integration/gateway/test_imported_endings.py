"""A game that did not end by its moves keeps its ending through an export."""

import json
import random

import pytest
from click.testing import CliRunner

import roundhouse
from roundhouse.cli import main
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.lobby.v1.director_pb2 import AdjudicateRequest
from roundhouse_proto.lobby.v1.director_pb2_grpc import DirectorServiceStub
from tests.support.gateway.visitor import refusal
from tests.support.services import channel_to


@pytest.fixture(scope="module", params=["1882", "civilization"])
def title(request):
    return request.param


@pytest.fixture(scope="module", params=["resigned", "adjudicated"])
def stopped(request, title, anna, platform):
    """The game's path, the game as shown, and its file. Whoever resigns is in the lead."""
    game = anna.create(anna, anna, title=title)
    anna.play(game, random.Random(4), 12)
    if request.param == "resigned":
        scores = anna.read(f"{game}/scores")["rounds"][-1]["scores"]
        anna.post(f"{game}/resign", json={"seat": scores.index(max(scores))}).raise_for_status()
    else:
        with channel_to(platform, "lobby") as lobby:
            DirectorServiceStub(lobby).Adjudicate(AdjudicateRequest(game=game.rpartition("/")[2]), timeout=30)
    return game, anna.read(game), anna.get(f"{game}/export").raise_for_status().content


def imported(player, file):
    return "/v1/games/" + player.post("/v1/games/import", content=file).raise_for_status().json()["id"]


def altered(file, change):
    document = json.loads(file)
    change(document.get("roundhouse", document)["result"])
    return json.dumps(document).encode()


def test_an_import_has_the_same_ending_and_places_and_the_same_file(stopped, ben):
    _, original, file = stopped
    game = imported(ben, file)
    copy = ben.read(game)

    for field in "status", "result", "standings", "adjudicated", "to_act":
        assert copy[field] == original[field]
    assert copy["status"] == "finished"
    assert ben.get(f"{game}/export").content == file


def test_so_has_the_library_until_the_ending_is_undone(stopped):
    _, original, file = stopped
    game = roundhouse.import_game(file)

    assert (game.finished, game.next_seat, game.moves(), game.export()) == (True, None, [], file)
    assert {each.seat: each.place for each in game.standings()} == {
        each["seat"]: each["place"] for each in original["standings"]
    }
    going_on = game.copy()
    going_on.undo()
    with pytest.raises(Refusal, match="is over"):
        game.play(going_on.moves()[0])
    going_on.play(going_on.moves()[0])


def test_replay_says_the_same_here_and_through_a_server(stopped, platform):
    _, original, file = stopped
    here, there = (
        CliRunner().invoke(main, ["replay", "-", *more], input=file).stdout.splitlines()
        for more in ([], ["--server", platform.url])
    )

    assert "unfinished" not in here[0]
    assert there[0].startswith(here[0])
    assert here[1:] == there[1:]
    assert here[-1].endswith("resigned") == any(seat["forfeited"] for seat in original["result"]["seats"])


def test_a_fork_at_the_last_version_plays_on(stopped, ben):
    game = imported(ben, stopped[2])
    fork = ben.post(f"{game}/fork", json={"version": ben.read(game)["version"]}).json()["id"]

    ben.play(f"/v1/games/{fork}", random.Random(1), 2)


def test_an_import_keeps_a_correction_and_is_never_rated(stopped, ben):
    def correct(result):
        result.update(corrected=True, rated=True)
        for seat, place in zip(result["seats"], (2, 1), strict=True):
            seat.update(place=place, score=7, rated=True)

    result = ben.read(imported(ben, altered(stopped[2], correct)))["result"]

    assert (result["corrected"], result["rated"]) == (True, False)
    assert [(each["place"], each["score"], each["rated"]) for each in result["seats"]] == [
        (2, 7, False),
        (1, 7, False),
    ]


def test_a_result_that_cannot_be_is_refused(stopped, ben):
    def forfeit_the_winner(result):
        result["seats"][0].update(kind="resigned", forfeited=True, place=1)
        result["seats"][1].update(kind="played", forfeited=False, place=2)

    for change in (
        forfeit_the_winner,
        lambda result: result["seats"].pop(),
        lambda result: result["seats"].reverse(),
        lambda result: result["seats"][0].update(place=3),
        lambda result: result["seats"][0].pop("kind"),
        lambda result: result.pop("ending"),
        lambda result: result.update(ending="abandoned"),
    ):
        file = altered(stopped[2], change)
        assert refusal(ben.post("/v1/games/import", content=file)) == (422, "bad_result")
        with pytest.raises(Refusal, match="result is refused"):
            roundhouse.import_game(file)
    file = altered(stopped[2], lambda result: result["seats"][0].update(player=ben.id))
    assert refusal(ben.post("/v1/games/import", content=file)) == (400, "unknown_field")


def test_a_result_cannot_claim_an_ending_that_the_moves_do_not_reach(stopped):
    document = json.loads(altered(stopped[2], lambda result: result.update(ending="played_out")))
    document.get("actions", document.get("moves")).pop()

    with pytest.raises(Refusal, match="but they do not"):
        roundhouse.import_game(json.dumps(document).encode())


def test_to_18xx_games_a_resigned_game_was_ended_by_hand(anna):
    game = anna.create(anna, anna)
    anna.play(game, random.Random(4), 5)
    anna.post(f"{game}/resign", json={"seat": 0}).raise_for_status()
    file = anna.read(f"{game}/export")
    del file["roundhouse"]

    assert (file["status"], file["game_end_reason"], file["acting"]) == ("finished", "manually_ended", [])
    assert file["actions"][-1]["type"] == "end_game"
    copy = roundhouse.import_game(json.dumps(file).encode())
    assert copy.finished
    assert {str(each.seat + 1): each.score for each in copy.standings()} == file["result"]
