"""One platform of its own, whose parts are frozen in turn."""

import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from roundhouse.client import Client
from roundhouse_gateway.backend import NAME_CACHE_SECONDS
from roundhouse_proto.rail.v1.moves_pb2 import PassTurn
from roundhouse_runtime.settings import SERVICES
from tests.support.gateway.outages import frozen
from tests.support.gateway.roles.clients import clients_for
from tests.support.gateway.roles.fixtures import POSITION, RoleFixtures
from tests.support.gateway.visitor import PASS, Visitor, refusal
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
def dead(platform, part):
    """`roundhouse up` is held meanwhile, or it would start the part again."""
    pid = platform.pids[part]
    platform.process.send_signal(signal.SIGSTOP)
    try:
        os.kill(pid, signal.SIGKILL)
        yield
    finally:
        platform.process.send_signal(signal.SIGCONT)
        eventually(lambda: platform.pids.get(part, pid) != pid and platform.is_ready())
        # Readiness is the gateway's view, and the lobby may reconnect a moment later.
        with closing(Visitor(platform.url, "Probe")) as guest:
            tables = [
                {"title": each, "seats": [{"player": guest.id}] * 2} for each in ("1882", "civilization")
            ]
            eventually(lambda: all(guest.post("/v1/games", json=table).is_success for table in tables))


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


def probes(fixtures):
    """Each call with its request, the parts that it needs, and the seconds for which it waits for them."""

    def move_in(game):
        listed = fixtures.do(fixtures.owner, "ListMoves", id=game)
        if not listed["moves"]:
            fixtures.play(game, lambda moves: moves[0])
            return move_in(game)
        return {"id": game, "version": listed["version"], "move": listed["moves"][0]["move"]}

    civilization = fixtures.new_table("civilization", {"civilization": {"map": "ready_made"}})
    return {
        "GetMe": ({}, {}, 4),
        "CreatePlayer": ({"name": "Anna"}, {"lobby"}, 4),
        "ListChat": ({"id": fixtures.table}, {"lobby"}, 4),
        "GetGame, 1882": ({"id": fixtures.table}, {"operations", "lobby"}, 4),
        "GetGame, Civilization": ({"id": civilization}, {"civilization", "lobby"}, 4),
        "ListMoves": ({"id": fixtures.table}, {"market", "lobby"}, 10),
        "PlayMove, auction": (move_in(fixtures.new_table()), {"market"}, 4),
        "PlayMove, Civilization": (move_in(civilization), {"civilization"}, 4),
        "WhatIf": ({"position": POSITION}, {"map", "routes"}, 30),
        "FindRoutes": ({"position": POSITION}, {"routes"}, 30),
        "GetRouteJob": ({"id": fixtures.job}, {"routes"}, 4),
        "GetTournament": ({"id": fixtures.tournament}, {"tournaments", "lobby"}, 30),
        "GetLeaderboard, with nobody to name": ({"title": "1882"}, {"tournaments"}, 4),
        "GetRatingHistory": ({"title": "1882", "player": fixtures.owner.id}, {"tournaments", "lobby"}, 4),
        "ListWebhooks": ({}, {"notices"}, 4),
        "ListNotices": ({}, {}, 4),
    }


@pytest.mark.long
@pytest.mark.parametrize("outage", [frozen, dead])
@pytest.mark.parametrize("part", [*SERVICES, "bots", "routing"])
def test_an_outage_fails_in_time_the_calls_that_need_the_part_and_no_others(own, part, outage):
    with clients_for(own) as clients:
        fixtures = RoleFixtures(clients)
        cases = probes(fixtures)

        def status(case):
            fields, _, deadline = cases[case]
            start = time.monotonic()
            answer = clients.transports.json(fixtures.owner.token, case.partition(",")[0], fields)
            if time.monotonic() - start > deadline + 4:
                return "late"
            return 200 if answer.status < 300 else answer.status

        with outage(own, part), ThreadPoolExecutor(len(cases)) as threads:
            if part == "lobby":
                time.sleep(NAME_CACHE_SECONDS)  # Until the gateway has forgotten the players' names.
            seen = dict(zip(cases, threads.map(status, cases), strict=True))

    assert seen == {case: 503 if part in needs else 200 for case, (_, needs, _) in cases.items()}


def test_a_move_whose_hand_over_stalls_is_stored_and_its_retry_gets_the_settled_version(own, cleo):
    trial, game = (cleo.create(cleo, cleo, options={"rail": {"bonus_share": "CPR"}}) for _ in range(2))
    rng = random.Random(8)
    # The trial stays a move ahead, to find the first one that market hands over to operations.
    while True:
        listed = cleo.read(f"{trial}/moves")
        request = (rng.choice(listed["moves"])["move"], listed["version"])
        settled = cleo.move(trial, *request).json()["version"]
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
