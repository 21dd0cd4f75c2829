import socket

import pytest

from roundhouse.client import Client, Refused, Unreachable
from roundhouse_proto.api.v1.games_pb2 import STATUS_ACTIVE, Invitation
from roundhouse_proto.rail.v1.moves_pb2 import PassTurn, VoteToEnd
from roundhouse_proto.rail.v1.pieces_pb2 import REBELLION_OPEN, Options
from roundhouse_proto.routes.v1.routes_pb2 import Position


@pytest.fixture
def client(platform, monkeypatch):
    monkeypatch.delenv("ROUNDHOUSE_TOKEN", raising=False)
    with Client(platform.url, name="Cleo") as client:
        yield client


@pytest.fixture
def dead_url():
    """A port that is ours, and where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def test_a_client_plays_exports_and_imports_a_game(client):
    game = client.create_game("1882", 2, Options(rebellion=REBELLION_OPEN))
    listed = client.moves(game)

    version = client.play(game, listed.version, listed.moves[0].move)
    for seat in 0, 1:
        version = client.play(game, version, VoteToEnd(agree=True), seat)

    assert [update.version for update in client.events(game, after=1)] == list(range(2, version + 1))
    copy = client.game(client.import_game(client.export_game(game)))
    assert copy.finished
    assert copy.state == client.game(game).state


def test_a_client_is_the_player_whose_token_is_configured(client, platform, ben, monkeypatch):
    game = client.create_game("1882", [Invitation(player=client.player.id), Invitation(player=ben.id)])
    monkeypatch.setenv("ROUNDHOUSE_TOKEN", ben.token)

    with Client(platform.url) as bens:
        accepted = bens.accept(game)
        with pytest.raises(Refused, match="Cleo") as refused:
            bens.play(game, accepted.version, PassTurn())

    assert accepted.status == STATUS_ACTIVE
    assert (refused.value.status, refused.value.code) == (422, "out_of_turn")


def test_a_client_asks_for_routes(client):
    assert client.routes(Position(name="bare", phase="2", corporation="CPR", trains=["2"])).name == "bare"


def test_a_gateway_that_was_never_there_is_not_waited_for(dead_url):
    with Client(dead_url, patience=float("inf")) as client, pytest.raises(Unreachable, match=dead_url):
        client.game("any")


@pytest.mark.parametrize("url", ["", "localhost:8000", "http://", "http://[oops"])
def test_an_address_that_is_no_url_is_named(url):
    with pytest.raises(Unreachable, match="not a gateway's address"):
        Client(url)


def test_loopback_is_reached_without_the_configured_proxy(platform, dead_url, monkeypatch):
    for name in "no_proxy", "NO_PROXY", "ROUNDHOUSE_TOKEN":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", dead_url)

    with Client(platform.url) as client:
        assert client.player.name == "Guest"
