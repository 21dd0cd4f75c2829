"""Whole platforms on a Redis that fills up, and on a Cluster."""

import json
import random
from contextlib import closing

import pytest

from roundhouse.client import Client
from tests.support.gateway.visitor import PASS, Visitor, refusal
from tests.support.hot_seat import HotSeat
from tests.support.platform import Platform
from tests.support.redis_topologies import running_cluster, running_sentinel, running_single
from tests.support.routes.boards import SHORT_LINE
from tests.support.tournaments.events import QUICK, Event
from tests.support.waiting import eventually


@pytest.mark.long
def test_a_full_redis_refuses_writes_loses_nothing_and_play_goes_on_once_there_is_room(tmp_path):
    with (
        running_single(tmp_path) as redis,
        Platform(tmp_path / "data", ROUNDHOUSE_REDIS_URL=redis.url) as platform,
        closing(Visitor(platform.url, "Cleo")) as cleo,
    ):
        node, game = redis.nodes[0].client, cleo.create(cleo, cleo)
        first = cleo.read(game)["version"]
        made = cleo.move(game, PASS, first, "first").json()["version"]
        before = cleo.read(game), cleo.read(f"{game}/events")
        eventually(lambda: cleo.games("mine") == [game])

        node.config_set("maxmemory", 1)
        node.delete(*node.keys("*:heartbeat:*"))
        for response in (
            cleo.move(game, PASS, made, "second"),
            cleo.post("/v1/games", json={"title": "1882", "seats": [{"player": cleo.id}] * 2}),
            cleo.post("/v1/players", json={"name": "Ben"}),
            cleo.post("/v1/tournaments", json={"name": "Open", "title": "1882", "rounds": 1}),
        ):
            assert refusal(response) == (503, "storage_full")
        assert cleo.move(game, PASS, first, "first").json()["version"] == made
        assert (cleo.read(game), cleo.read(f"{game}/events")) == before
        assert cleo.read(f"{game}/moves")["moves"]
        # Or a load balancer would take every gateway away from the readers.
        eventually(lambda: len(node.keys("*:heartbeat:*")) >= 2 and platform.is_ready())

        node.config_set("maxmemory", 0)
        assert cleo.move(game, PASS, made, "second").json()["version"] == made + 1
        cleo.play(game, random.Random(1), 10)
        assert cleo.games("mine") == [game]


@pytest.mark.long
@pytest.mark.timeout(900)
def test_both_titles_and_a_tournament_run_on_a_cluster_that_loses_a_master(tmp_path):
    with (
        running_cluster(tmp_path / "log", down_after_ms=3000) as redis,
        running_sentinel(tmp_path / "broker", down_after_ms=60_000) as broker,
        Platform(
            tmp_path / "data",
            ROUNDHOUSE_REDIS_URL=redis.url,
            ROUNDHOUSE_BROKER_URL=broker.url,
            ROUNDHOUSE_REDIS_REPLICAS="1",
        ) as platform,
    ):
        event = Event(Visitor(platform.url, "Organiser"), **QUICK, rounds=2).with_bots(8).start()
        tables = [HotSeat(platform.url, players=4), HotSeat(platform.url, players=2, **QUICK)]
        tables[0].play(20)

        (old,) = [node for node in redis.masters() if node.client.keys(f"*:log:game:{tables[0].path[10:]}")]
        (heir,) = redis.followers(old)
        redis.kill(old)
        eventually(lambda: heir in redis.masters())
        redis.restart(old)

        for table in tables:
            table.play(5000)
            assert table.game()["finished"]
            assert table.stored() == table.acknowledged
        assert not event.finished(600)["cut_short"]
        assert len(event.standings()) == 8
        eventually(lambda: tables[0].ask("GET", "/v1/games?list=mine")["games"])
        with Client(platform.url) as client:
            job = client.create_route_job(json.dumps([SHORT_LINE] * 300).encode())
            assert [result.answer.revenue for result in client.route_results(job.id)] == [50] * 300
        assert any(node.client.keys("*:runs:*") for node in redis.masters())
        assert all(node.client.keys("*:log:*") for node in redis.masters())
