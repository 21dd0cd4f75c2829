"""Two games that differ only in their secrets give the same bytes, their ids and seeds' hashes aside."""

import hashlib
import itertools
import json

import pytest

from roundhouse_kernel.draws import draw
from roundhouse_proto.lobby.v1.tables_pb2 import LiftEmbargoRequest
from roundhouse_t1882.rebellion import TRAINS as REBELLION_TRAINS
from tests.support.gateway.roles.clients import clients_for
from tests.support.gateway.roles.fixtures import RoleFixtures
from tests.support.gateway.transports import CALLS

OUTSIDERS = ("anonymous", "spectator", "organiser")
SEEDS = [hashlib.sha256(bytes([number])).digest() for number in range(20)]
SCENARIO = {
    "spaces": [{"at": ["0,0"], "radius": 2, "tile": "home", "capital_tile": True}, {"at": ["-3,3"]}],
    "players": [
        {"capital": "0,0", "row": ["astronomy", "culture", "economy", "industry", "military"]},
        {"capital": "-3,3"},
    ],
    "on_offer": ["petra", "stonehenge", "colossus", "oracle"],
    "victory_cards": ["fortified", "expeditionary"],
    "stack_size": 4,
}


@pytest.fixture(scope="module")
def fixtures(platform):
    with clients_for(platform) as clients:
        yield RoleFixtures(clients)


def open_table(fixtures, seed, **more):
    """Only a table under embargo takes a seed of our choice."""
    game = fixtures.new_table(shared_seed=seed, **more)
    fixtures.clients.tables.LiftEmbargo(LiftEmbargoRequest(game=game))
    return game


def seen(fixtures, role, game):
    """Every answer about a game that a role can get by reading."""
    over, token, view = fixtures.clients.transports, getattr(fixtures, role).token, fixtures.view(game)
    requests = [
        *(
            (name, {})
            for name, call in CALLS.items()
            if call.http.verb == "GET" and "/games/{id}" in call.http.path
        ),
        *(("GetGame", {"version": version}) for version in range(1, view["version"] + 1)),
    ]
    answers = {}
    for name, fields in requests:
        fields["id"] = game
        if name == "WatchEvents":
            for transport in over.of(name):
                answers[name, transport.__name__] = transport(token, name, fields, view["version"])
        elif not CALLS[name].method.server_streaming:
            for transport in over.json, over.protobuf, over.grpc:
                answers[name, transport.__name__, fields.get("version")] = transport(token, name, fields)
    assert all(answer.status == 200 for key, answer in answers.items() if key[0] == "GetGame")
    return {key: masked(answer, game, view["seed_hash"]) for key, answer in answers.items()}


def masked(answer, *public):
    """Where the id or the hash is in a body, its ETag must differ too, but may tell no more than the body."""
    body = answer.body
    for text in public:
        body = body.replace(text.encode(), b"*")
    if answer.etag and body != answer.body:
        assert hashlib.blake2b(answer.body, digest_size=16).hexdigest() in answer.etag
        return answer._replace(body=body, etag="*")
    return answer._replace(body=body)


def rebellion_tables(fixtures):
    """A 3 sets it off at one, and a 6 at the other."""
    by_train = {
        REBELLION_TRAINS[draw(seed, "rebellion_train", len(REBELLION_TRAINS))]: seed for seed in SEEDS
    }
    return [open_table(fixtures, by_train[train]) for train in ("3", "6")]


def test_no_question_about_the_board_tells_which_train_sets_off_the_rebellion(fixtures):
    """Before a corporation operates, most of these are only refused."""
    games = [fixtures.play_to_track(game) for game in rebellion_tables(fixtures)]

    for name in "GetPosition", "TraceRoutesInGame", "WhatIfInGame", "ListScores", "ListMoves":
        for person in fixtures.owner, fixtures.other_seat, fixtures.spectator:
            one, other = (fixtures.do(person, name, id=game) for game in games)
            assert one == other, name


def test_nobody_can_tell_which_train_sets_off_the_rebellion(fixtures):
    one, other = rebellion_tables(fixtures)
    for game, _ in itertools.product((one, other), range(4)):
        fixtures.play(game, lambda moves: moves[0])

    for role in *OUTSIDERS, "other_seat", "owner":
        assert seen(fixtures, role, one) == seen(fixtures, role, other)

    for game, train in (one, "3"), (other, "6"):
        revealed = fixtures.do(fixtures.anonymous, "ListEvents", id=fixtures.end(game), limit=1)
        assert f'"rebellion_hidden": {{"train": "{train}"' in json.dumps(revealed)


def test_nobody_sees_the_stack_the_decks_or_the_dice_and_only_its_owner_what_astronomy_draws(fixtures):
    secrets = {"coming_tiles": ["5", "8"], "dice": [1]}, {"coming_tiles": ["14", "6"], "dice": [6, 6]}
    one, other = (
        open_table(
            fixtures, seed, title="civilization", options={"civilization": {"scenario": SCENARIO | secret}}
        )
        for seed, secret in zip(SEEDS, secrets, strict=False)
    )
    assert seen(fixtures, "owner", one) == seen(fixtures, "owner", other)

    for game in one, other:
        fixtures.play(game, lambda moves: moves[1])  # Astronomy
        fixtures.play(game, lambda moves: next(move for move in moves if "inspect_2" in str(move)))

    assert [fixtures.view(game)["state"]["civilization"]["drawn_tiles"] for game in (one, other)] == [
        secret["coming_tiles"] for secret in secrets
    ]
    for role in *OUTSIDERS, "other_seat":
        assert seen(fixtures, role, one) == seen(fixtures, role, other)
