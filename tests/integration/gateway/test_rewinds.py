"""An organiser's rewind across a roll or a reveal."""

import json
import random

import pytest
from click.testing import CliRunner

import roundhouse
from roundhouse.cli import main
from roundhouse.client import Client
from roundhouse.verify import verify_game
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.lobby.v1.undo_pb2 import RewindRequest
from roundhouse_proto.lobby.v1.undo_pb2_grpc import UndoServiceStub
from tests.support.gateway.visitor import refusal
from tests.support.services import channel_to

REWINDS = 12
"""The same die comes up this often by chance in one run of a billion."""


def id_of(game):
    return game.rpartition("/")[2]


def rewind(platform, game, version):
    with channel_to(platform, "lobby") as lobby:
        request = RewindRequest(game=id_of(game), to_version=version)
        return UndoServiceStub(lobby).Rewind(request, timeout=30).version


def events(player, game, kind, after=0):
    updates = player.read(f"{game}/events", after=after, limit=1000)["events"]
    facts = (fact["event"] for update in updates for fact in update["facts"] if "event" in fact)
    return [inner[kind] for event in facts for inner in event.values() if kind in inner]


def verify(platform, player, game):
    arguments = ["verify", id_of(game), "--server", platform.url]
    return CliRunner().invoke(main, arguments, env={"ROUNDHOUSE_TOKEN": player.token})


@pytest.fixture(scope="module")
def rerolled(anna, platform):
    """A finished game in which one roll was rewound again and again, and what was seen meanwhile."""
    game, rng = anna.create(anna, anna, title="civilization"), random.Random(3)
    version = anna.read(game)["version"]
    while not events(anna, game, "die_rolled", version):
        version = anna.read(game)["version"]
        anna.play(game, rng, 1)
    move = anna.read(f"{game}/events", after=version)["events"][0]["move"]
    dice = [events(anna, game, "die_rolled", version)[0]["value"]]
    for _ in range(REWINDS):
        rewound = rewind(platform, game, version)
        undone = anna.post(f"{game}/undo", json={"version": rewound})
        anna.move(game, move, rewound).raise_for_status()
        dice.append(events(anna, game, "die_rolled", rewound)[0]["value"])
    seen = events(anna, game, "secrets_redrawn")
    anna.play(game, rng, 40)
    anna.post(f"{game}/resign", json={}).raise_for_status()
    return game, dice, seen, undone


def test_the_dice_are_new_after_every_rewind(anna, rerolled):
    game, dice, _, _ = rerolled
    assert len(set(dice[1:])) > 1
    assert len({each["seed"] for each in events(anna, game, "secrets_redrawn")}) == REWINDS


def test_a_redraw_is_announced_without_its_secrets(rerolled):
    assert [(each["seed"], each["stack"], each["wonders"]) for each in rerolled[2]] == [
        ("", [], [])
    ] * REWINDS


def test_no_undo_brings_the_old_dice_back(rerolled):
    assert refusal(rerolled[3]) == (422, "undo_across_reveal")


def test_the_game_its_import_and_its_fork_agree_and_are_verified(anna, platform, rerolled):
    game = rerolled[0]
    file, original = anna.get(f"{game}/export").content, anna.read(game)
    imported = "/v1/games/" + anna.post("/v1/games/import", content=file).json()["id"]
    fork = "/v1/games/" + anna.post(f"{game}/fork", json={"version": original["version"]}).json()["id"]

    assert anna.read(imported)["state"] == anna.read(fork)["state"] == original["state"]
    assert roundhouse.import_game(file).export() == file == anna.get(f"{imported}/export").content
    anna.play(fork, random.Random(1), 5)
    anna.post(f"{fork}/resign", json={}).raise_for_status()
    for each in game, imported, fork:
        result = verify(platform, anna, each)
        assert result.exit_code == 0, result.output


def test_a_salt_that_the_server_chose_is_found_out(platform, rerolled):
    with Client(platform.url) as client:
        game = id_of(rerolled[0])
        shown, options, history = client.game(game), client.options(game), list(client.events(game))
    shown.id = "another"

    with pytest.raises(Refusal, match="the log has SecretsRedrawn"):
        verify_game(shown, options, history)


def test_a_rewind_that_crosses_no_reveal_draws_nothing(anna, platform):
    game = anna.create(anna, anna, title="civilization")
    version = anna.read(game)["version"]
    anna.play(game, random.Random(1), 1)

    rewind(platform, game, version)

    assert events(anna, game, "secrets_redrawn") == []


@pytest.mark.long
def test_the_rebellion_hides_afresh_and_the_export_has_its_last_train(anna, platform):
    game = anna.create(anna, anna, anna)
    with Client(platform.url, anna.token) as client:
        bot, bought = roundhouse.bot("standard", seed=1), []
        while not any(each["train"] == "3" for each in bought):
            listed, shown = client.moves(id_of(game)), client.game(id_of(game))
            move = bot.choose(roundhouse.View.from_api(listed.moves[0].seat, shown.state, listed.moves))
            version = listed.version
            client.play(id_of(game), version, move.message, move.seat)
            bought = events(anna, game, "train_bought", version)
        for _ in range(2 * REWINDS):
            client.play(id_of(game), rewind(platform, game, version), move.message, move.seat)
    assert {each["train"] for each in events(anna, game, "rebellion_hidden")} == {""}
    anna.end(game)

    trains = [each["train"] for each in events(anna, game, "rebellion_hidden")]
    copy = roundhouse.import_game(json.dumps(anna.read(f"{game}/export")).encode()).view().state
    assert len(set(trains[1:])) > 1
    assert copy.rebellion_train == trains[-1]
    assert copy.rebellion_over == anna.read(game)["state"]["rail"]["rebellion_over"] == (trains[-1] == "3")
    assert verify(platform, anna, game).exit_code == 0
