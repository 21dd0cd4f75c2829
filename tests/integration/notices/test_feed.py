"""A player's feed, as a client sees it."""

import json
import os
import signal
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from itertools import islice

import grpc
import pytest
from redis import Redis
from websockets.sync.client import connect

from roundhouse_proto.api.v1 import feed_pb2
from roundhouse_proto.api.v1.feed_pb2_grpc import FeedServiceStub
from tests.support.accounts.helpers import storage_url
from tests.support.gateway.visitor import PASS, Visitor, messages, refusal
from tests.support.platform import Platform
from tests.support.tournaments.events import Event, accepted
from tests.support.waiting import eventually

SSE = {"Accept": "text/event-stream"}


@pytest.fixture
def players(platform):
    with ExitStack() as stack:
        yield [stack.enter_context(closing(Visitor(platform.url, name))) for name in ("Anna", "Ben", "Cleo")]


def notices(player, count):
    """The whole feed, once it has this many."""
    eventually(lambda: player.read("/v1/feed")["version"] >= count)
    return player.read("/v1/feed")["notices"]


def kinds(player, count):
    return [notice["kind"] for notice in notices(player, count)]


def started(anna, ben, **more):
    game = anna.create(anna, ben, **more)
    accepted(ben.post(f"{game}/accept"))
    return game


def test_a_private_game_tells_its_players_from_invitation_to_end_and_nobody_else(players):
    anna, ben, cleo = players
    game = started(anna, ben, private=True)
    accepted(anna.move(game, PASS))
    accepted(ben.move(game, ben.read(f"{game}/moves")["moves"][0]["move"]))
    accepted(anna.post(f"{game}/undo", json={"version": anna.read(game)["version"]}))
    accepted(ben.post(f"{game}/resign"))

    assert kinds(anna, 3) == ["your_turn", "your_turn", "game_over"]
    assert kinds(ben, 4) == ["invited", "your_turn", "undo_requested", "game_over"]
    assert cleo.read("/v1/feed") == {"notices": [], "has_more": False, "version": 0}
    last = notices(ben, 4)[-1]
    assert (last["version"], last["title"], f"/v1/games/{last['game']}") == (4, "1882", game)
    assert last["game_version"] == ben.read(game)["version"]
    assert abs(datetime.now(UTC) - datetime.fromisoformat(last["time"])) < timedelta(minutes=5)
    assert last["text"] == "Your game of 1882 ended in a walkover."


def test_a_cancelled_game_is_over_for_the_invited(players):
    anna, ben, _ = players
    accepted(anna.post(f"{anna.create(anna, ben)}/cancel"))

    assert [each["phrase"]["key"] for each in notices(ben, 2)] == ["notice.invited", "notice.cancelled"]


def test_a_tournament_tells_the_paired_and_a_substitute(players):
    organiser, substitute, _ = players
    event = Event(organiser, table_size=3).with_players(3).start()
    [table] = event.tables()
    [to_act] = event.game(table)["to_act"]
    event.command("substitute", entrant=table["entrants"][to_act], player=substitute.id)
    assert kinds(substitute, 2) == ["paired", "your_turn"]
    event.command("end_and_score")

    assert kinds(substitute, 3)[2:] == ["game_over"]
    for seat, entrant in enumerate(table["entrants"]):
        with closing(event.players[entrant]) as player:
            assert kinds(player, 2) == ["paired", "your_turn" if seat == to_act else "game_over"]
            assert {(each["tournament"], each["game"]) for each in notices(player, 2)} == {
                (event.id, table["game"])
            }


def test_a_feed_comes_in_pages(players):
    anna, ben, _ = players
    for _ in range(3):
        anna.create(anna, ben)
    whole = notices(ben, 3)

    assert ben.read("/v1/feed", limit=2) == {"notices": whole[:2], "has_more": True, "version": 3}
    assert ben.read("/v1/feed", after=2) == {"notices": whole[2:], "has_more": False, "version": 3}
    assert refusal(ben.get("/v1/feed?limit=501")) == (422, "feed_page_size")
    assert refusal(ben.get("/v1/feed?after=-1", headers=SSE)) == (422, "negative_version")


def test_every_transport_resumes_with_no_gap_and_no_repeat(platform, players):
    anna, ben, _ = players
    game = started(anna, ben)
    accepted(anna.move(game, PASS))
    ticket = accepted(ben.post("/v1/tickets"))["ticket"]

    with (
        ben.stream("GET", "/v1/feed", headers=SSE | {"Last-Event-ID": "1"}) as events,
        connect(
            f"{platform.url.replace('http', 'ws', 1)}/v1/feed?after=1&ticket={ticket}", proxy=None
        ) as socket,
        grpc.insecure_channel(platform.grpc, [("grpc.enable_http_proxy", 0)]) as channel,
    ):
        call = FeedServiceStub(channel).WatchNotices(
            feed_pb2.WatchNoticesRequest(after=1),
            metadata=[("authorization", f"Bearer {ben.token}")],
            timeout=30,
        )
        first = next(call).notice
        accepted(anna.post(f"{game}/resign"))
        expected = notices(ben, 3)[1:]

        assert list(islice(messages(events), 2)) == list(enumerate(expected, 2))
        assert [json.loads(socket.recv(30)) for _ in expected] == expected
        assert [first.text, next(call).notice.text] == [each["text"] for each in expected]


@pytest.mark.parametrize("headers", [{}, SSE], ids=["page", "stream"])
def test_a_stranger_has_no_feed(platform, headers):
    with closing(Visitor(platform.url)) as stranger:
        assert refusal(stranger.get("/v1/feed", headers=headers)) == (401, "no_token")


def test_deleting_an_account_erases_its_feed(platform, players):
    anna, ben, _ = players
    started(anna, ben)
    notices(ben, 1)
    notices(anna, 1)

    accepted(ben.post("/v1/players/me/delete", json={}))

    with Redis.from_url(storage_url(platform)) as redis:
        assert redis.keys(f"*:log:feed:{anna.id}")
        assert not redis.keys(f"*:log:feed:{ben.id}")


@pytest.mark.long
def test_play_goes_on_without_the_service_and_a_kill_loses_and_doubles_no_notice(tmp_path):
    with (
        Platform(tmp_path) as platform,
        closing(Visitor(platform.url, "Anna")) as anna,
        closing(Visitor(platform.url, "Ben")) as ben,
    ):
        games = [started(anna, ben) for _ in range(3)]
        with ben.stream("GET", "/v1/feed", headers=SSE) as events:
            for game, victims in zip(games, [["notices"], ["notices"], ["redis", "notices"]], strict=True):
                eventually(platform.is_ready)
                os.kill(platform.pids["notices"], signal.SIGSTOP)
                accepted(anna.move(game, PASS))
                accepted(anna.post(f"{game}/resign"))
                for victim in victims:
                    platform.kill(victim)
            heard = [notice for _, notice in islice(messages(events), 9)]

        assert heard == notices(ben, 9)
        for game in games:
            told = [notice["kind"] for notice in heard if game.endswith(notice["game"])]
            assert told == ["invited", "your_turn", "game_over"]
