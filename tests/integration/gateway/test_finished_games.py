"""Verifying and forking."""

import random

import pytest
from click.testing import CliRunner

from roundhouse.cli import main
from roundhouse.client import Client
from roundhouse.verify import verify_game
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.lobby.v1.tables_pb2 import LiftEmbargoRequest
from tests.support.gateway.roles.clients import clients_for
from tests.support.gateway.roles.fixtures import RoleFixtures
from tests.support.gateway.visitor import refusal


@pytest.fixture(scope="module")
def finished(anna):
    game = anna.create(anna, anna)
    anna.play(game, random.Random(2), 8)
    anna.post(f"{game}/undo", json={"version": anna.read(game)["version"]}).raise_for_status()
    anna.play(game, random.Random(3), 2)
    anna.end(game)
    return game


@pytest.fixture
def published(platform, finished):
    game = finished.rpartition("/")[2]
    with Client(platform.url) as client:
        return client.game(game), client.options(game), list(client.events(game))


def verify(platform, game):
    return CliRunner().invoke(main, ["verify", game.rpartition("/")[2], "--server", platform.url])


def test_an_honest_game_is_verified_across_an_undo(platform, finished, anna):
    result = verify(platform, finished)

    assert result.exit_code == 0, result.output
    assert anna.read(finished)["seed_hash"] in result.output


def test_a_seed_that_is_not_the_hashed_one_is_named(published):
    published[0].seed = "00" * 32

    with pytest.raises(Refusal, match="but the game published"):
        verify_game(*published)


def test_a_draw_that_is_not_the_seeds_is_named(published):
    events = (fact.event.rail for fact in published[2][0].facts)
    hidden = next(event.rebellion_hidden for event in events if event.HasField("rebellion_hidden"))
    hidden.train = "4" if hidden.train == "3" else "3"

    with pytest.raises(Refusal, match="At version 1 the log has RebellionHidden"):
        verify_game(*published)


def test_a_game_in_play_is_neither_verified_nor_forked(platform, anna, table):
    result = verify(platform, table)

    assert (result.exit_code, "secret" in result.output) == (1, True)
    assert refusal(anna.post(f"{table}/fork", json={"version": 2})) == (409, "seed_withheld")


def test_a_fork_stands_where_the_original_did_and_its_maker_plays_on(finished, ben):
    answers = [
        ben.post(f"{finished}/fork", json={"version": 3}, headers={"Idempotency-Key": "fork"}).json()
        for _ in range(2)
    ]
    game = f"/v1/games/{answers[0]['id']}"
    fork = ben.read(game)

    assert answers[0] == answers[1]
    assert fork["state"] == ben.read(finished, version=3)["state"]
    assert ([seat["player"] for seat in fork["seats"]], fork["rated"]) == ([ben.id] * 2, False)
    ben.play(game, random.Random(4), 2)


def test_a_fork_needs_a_version_that_the_game_had(finished, ben):
    for version in -1, 0, 999:
        assert refusal(ben.post(f"{finished}/fork", json={"version": version})) == (422, "no_play_to_fork")


@pytest.fixture(scope="module")
def civilization(anna):
    """A finished game, and its table as it stood before each move."""
    options = {"civilization": {"map": "ready_made", "round_limit": 1}}
    game, rng, stood = anna.create(anna, anna, title="civilization", options=options), random.Random(5), {}
    while not (seen := anna.read(game))["finished"]:
        stood[seen["version"]] = seen["state"]
        anna.play(game, rng, 1)
    return game, stood


def test_each_past_version_of_civilization_shows_the_table_as_it_stood(civilization, anna):
    game, stood = civilization

    assert {version: anna.read(game, version=version)["state"] for version in stood} == stood


def test_a_fork_of_civilization_meets_the_same_dice_and_ends_alike(civilization, ben):
    game, stood = civilization
    version = sorted(stood)[len(stood) // 2]

    fork = f"/v1/games/{ben.post(f'{game}/fork', json={'version': version}).json()['id']}"

    assert (ben.read(fork)["state"], ben.read(fork)["seed"]) == (stood[version], "")
    for update in ben.read(f"{game}/events", after=version)["events"]:
        if "move" in update:
            ben.move(fork, update["move"]).raise_for_status()
    for part in "finished", "state", "standings", "seed":
        assert ben.read(fork)[part] == ben.read(game)[part]


def test_a_table_under_embargo_is_neither_forked_nor_exported_until_that_is_lifted(platform):
    with clients_for(platform) as clients:
        fixtures = RoleFixtures(clients)
        game = fixtures.end(fixtures.new_table(shared_seed=bytes(range(32))))
        requests = {
            "ForkGame": {"id": game, "version": 2},
            "ExportGame": {"id": game},
            "GetOptions": {"id": game},
        }

        def refusals(*people):
            return {
                transport(person.token, name, fields).code
                for person in people
                for name, fields in requests.items()
                for transport in clients.transports.of(name)
            }

        assert refusals(fixtures.owner, fixtures.organiser) == {"seed_withheld", "embargoed"}
        assert refusals(fixtures.spectator) == {"unknown_game"}
        clients.tables.LiftEmbargo(LiftEmbargoRequest(game=game))
        assert refusals(fixtures.owner, fixtures.spectator) == {""}
