"""One platform of its own, whose parts are frozen in turn."""

import os
import random
import signal
from contextlib import closing, contextmanager

import pytest

from roundhouse.client import Client
from roundhouse_proto.rail.v1.moves_pb2 import PassTurn
from tests.gateway.visitor import PASS, Visitor, refusal
from tests.support.platform import Platform
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    with Platform(tmp_path_factory.mktemp("outages")) as running:
        yield running


@pytest.fixture
def cleo(own):
    with closing(Visitor(own.url, "Cleo")) as guest:
        yield guest


@contextmanager
def frozen(platform, part):
    pid = platform.pids[part]
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)
        eventually(platform.is_ready)


def test_a_silent_service_fails_only_what_needs_it(own, cleo):
    game = cleo.create(cleo, cleo)
    version = cleo.read(game)["version"]

    with frozen(own, "market"):
        assert refusal(cleo.move(game, PASS, version, "key")) == (503, "service_unavailable")
        assert cleo.get("/readyz").json()["detail"] == "Not serving: market."
        assert [cleo.get(path).status_code for path in ("/livez", "/healthz", game)] == [200] * 3

    assert (
        cleo.move(game, PASS, version, "key").json()["version"] == cleo.read(game)["version"] == version + 1
    )


def test_civilization_plays_on_while_the_market_is_silent(own, cleo):
    rail = cleo.create(cleo, cleo)
    civilization = cleo.create(cleo, cleo, title="civilization")
    before = cleo.read(civilization)["version"]

    with frozen(own, "market"):
        assert refusal(cleo.move(rail, PASS)) == (503, "service_unavailable")
        cleo.play(civilization, random.Random(1), 5)
        assert cleo.read(civilization)["version"] >= before + 5


def test_a_move_whose_hand_over_stalls_is_stored_and_its_retry_gets_the_settled_version(own, cleo):
    rehearsal, game = (cleo.create(cleo, cleo, options={"rail": {"bonus_share": "CPR"}}) for _ in range(2))
    chance = random.Random(8)
    # The rehearsal stays a move ahead, to find the first one that market hands over to operations.
    while True:
        listed = cleo.read(f"{rehearsal}/moves")
        request = (chance.choice(listed["moves"])["move"], listed["version"])
        settled = cleo.move(rehearsal, *request).json()["version"]
        if settled > listed["version"] + 1:
            break
        cleo.move(game, *request).raise_for_status()

    with frozen(own, "operations"):
        stored = cleo.move(game, *request, "key")
        version = stored.json()["version"]
        assert (stored.status_code, version) == (202, listed["version"] + 1)
        assert cleo.read(f"{game}/moves") == {"version": version, "moves": []}
        assert refusal(cleo.move(game, PASS, version)) == (409, "settling")

    retry = cleo.move(game, *request, "key")
    assert (retry.status_code, retry.json()["version"]) == (200, settled)


def test_a_client_waits_out_the_gateways_restart(own):
    with Client(own.url) as client:
        game = client.create_game("1882", 2)
        version = client.game(game).version

        own.kill("gateway")

        assert client.play(game, version, PassTurn()) == client.game(game).version == version + 1
