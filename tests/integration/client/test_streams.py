"""A stream resumes with no gap and no repeat."""

import threading

import pytest

from roundhouse.client import Client, Refused, Unreachable
from roundhouse_proto.api.v1 import calls
from roundhouse_proto.api.v1.games_pb2 import Invitation
from roundhouse_proto.rail.v1.moves_pb2 import PassTurn
from roundhouse_proto.tournaments.v1.tournament_pb2 import Regulations
from tests.support.relay import Relay


def game_events(client, far):
    game = client.create_game("1882", 4)
    version = client.game(game).version
    updates = far.watch(game, after=version)
    return (it.version - version for it in updates), lambda: pass_turn(client, game)


def chat(client, far):
    game = client.create_game("1882", 2)
    return (line.number for line in far.watch_chat(game)), lambda: client.say(game, "Hello")


def feed(client, far):
    def invite():
        with Client(client.url) as host:
            host.create_game("1882", [Invitation(player=each.player.id) for each in (host, client)])

    return (notice.version for notice in far.watch_feed()), invite


def bulletins(client, far):
    cup = client.create_tournament(Regulations(name="Cup", title="1882", rounds=1)).id
    entry = calls.AddEntrantsRequest(id=cup, entrants=[{"guest": "Ben"}])
    return (it.version - 1 for it in far.watch_tournament(cup, after=1)), lambda: client.call(entry)


def pass_turn(client, game):
    client.play(game, client.game(game).version, PassTurn())


@pytest.mark.parametrize("stream", [game_events, chat, feed, bulletins])
def test_what_happens_while_a_stream_is_cut_comes_once_and_in_order(stream, client, connect, relay):
    numbers, add_one = stream(client, connect(relay.url, client.token))
    add_one()
    assert next(numbers) == 1

    relay.cut()
    add_one()
    assert next(numbers) == 2
    add_one()

    assert next(numbers) == 3
    assert len(relay.requests("GET")) == 2


def test_a_quiet_stream_is_kept_until_its_heartbeats_stop(connect, platform, frail):
    with Client(platform.url) as client, Relay(frail[0]) as relay:
        numbers, add_one = game_events(client, connect(relay.url, client.token, silence=0.8))
        threading.Timer(1.2, add_one).start()
        assert next(numbers) == 1
        assert len(relay.requests("GET")) == 1

        relay.silence()
        add_one()

        assert next(numbers) == 2
        assert len(relay.requests("GET")) == 2


def test_a_stream_whose_gateway_stays_away_ends_in_an_error(client, connect, relay):
    numbers, add_one = game_events(client, connect(relay.url, patience=0.1))
    add_one()
    next(numbers)
    relay.stop()

    with pytest.raises(Unreachable, match=relay.url):
        next(numbers)


def test_a_stream_of_nothing_is_refused(client):
    with pytest.raises(Refused) as refused:
        next(client.watch("no-such-game"))

    assert refused.value.status == 404
