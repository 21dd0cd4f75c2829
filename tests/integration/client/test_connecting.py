"""Which gateway a client reaches, and as whom."""

import socket

import pytest

from roundhouse.client import Refused, Unreachable
from roundhouse_proto.api.v1.games_pb2 import STATUS_ACTIVE, Invitation
from roundhouse_proto.rail.v1.moves_pb2 import PassTurn


@pytest.fixture
def dead_url():
    """A port that is ours, and where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def test_a_client_is_the_player_whose_token_is_configured(client, connect, platform, monkeypatch):
    ben = connect(platform.url)
    game = client.create_game("1882", [Invitation(player=client.player.id), Invitation(player=ben.player.id)])
    monkeypatch.setenv("ROUNDHOUSE_TOKEN", ben.token)

    bens = connect(platform.url)
    accepted = bens.accept(game)
    with pytest.raises(Refused, match="Cleo") as refused:
        bens.play(game, accepted.version, PassTurn())

    assert accepted.status == STATUS_ACTIVE
    assert (refused.value.status, refused.value.code) == (422, "out_of_turn")


def test_a_gateway_that_was_never_there_is_not_waited_for(connect, dead_url):
    with pytest.raises(Unreachable, match=dead_url):
        connect(dead_url, patience=float("inf")).game("any")


@pytest.mark.parametrize("url", ["", "localhost:8000", "http://", "http://[oops"])
def test_an_address_that_is_no_url_is_named(connect, url):
    with pytest.raises(Unreachable, match="not a gateway's address"):
        connect(url)


def test_loopback_is_reached_without_the_configured_proxy(connect, platform, dead_url, monkeypatch):
    for name in "no_proxy", "NO_PROXY":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", dead_url)

    assert connect(platform.url).player.name == "Guest"
