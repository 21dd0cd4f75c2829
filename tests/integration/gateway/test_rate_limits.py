"""Two more gateways of the shared platform, at a hundredth of the limits, behind a proxy on loopback."""

import itertools
import socket
import time
import uuid
from contextlib import ExitStack, suppress

import grpc
import pytest

from roundhouse.client import Client, Refused
from roundhouse.local.ports import HOST
from roundhouse_gateway.throttle.open_streams import LEASE_SECONDS
from roundhouse_proto.api.v1 import games_pb2, games_pb2_grpc, players_pb2, players_pb2_grpc
from tests.support.gateway.limited import is_up, limited_gateway
from tests.support.waiting import eventually

ADDRESSES = (f"192.0.2.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def gateways(platform):
    with limited_gateway(platform) as one, limited_gateway(platform) as other:
        eventually(lambda: is_up(one) and is_up(other))
        yield one, other


def listen(gateway, game, caller):
    return gateway.http.stream("GET", f"{game}/events", headers=caller | {"accept": "text/event-stream"})


def is_admitted(gateway, game, caller):
    with listen(gateway, game, caller) as stream:
        return stream.status_code == 200


def somewhere_new():
    return {"x-forwarded-for": next(ADDRESSES)}


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def first_refused(send):
    answers = (send() for _ in range(500))
    return next(answer for answer in answers if answer.status_code == 429)


def test_creations_past_the_rate_are_refused_on_every_gateway_and_transport(gateways):
    one, other = gateways
    here = somewhere_new()

    def register(headers):
        return one.http.post("/v1/players", json={"name": "Anna"}, headers=headers)

    assert [register(here).status_code for _ in range(6)] == [201] * 6
    refused = first_refused(lambda: register(here))
    assert refused.json()["code"] == "rate_limited"
    assert 1 <= int(refused.headers["Retry-After"]) <= 10
    create = players_pb2_grpc.PlayerServiceStub(other.channel).CreatePlayer
    with pytest.raises(grpc.RpcError) as error:
        for _ in range(3):
            create(players_pb2.CreatePlayerRequest(name="Anna"), metadata=tuple(here.items()))
    assert error.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
    assert 1 <= int(dict(error.value.trailing_metadata())["retry-after"]) <= 10
    assert register(somewhere_new()).status_code == 201


def test_a_token_is_limited_wherever_it_comes_from(gateways, platform):
    with Client(platform.url) as anna, Client(platform.url) as ben:
        addresses = ({"x-forwarded-for": f"2001:db8:{number}::1"} for number in itertools.count())

        def me(player):
            return gateways[0].http.get("/v1/players/me", headers=bearer(player.token) | next(addresses))

        assert first_refused(lambda: me(anna)).headers["Retry-After"] == "1"
        assert me(ben).status_code == 200


def test_made_up_tokens_do_not_get_an_address_past_its_rate(gateways):
    here = somewhere_new()
    refused = first_refused(
        lambda: gateways[0].http.post(
            "/v1/accounts/sign-in", content="?", headers=bearer(uuid.uuid4()) | here
        )
    )
    assert refused.json()["code"] == "rate_limited"


def test_bad_tickets_and_tokens_are_limited_by_address_and_hold_up_no_good_one(gateways, anna, table):
    one, other = gateways
    here = somewhere_new()

    def with_a_bad_ticket():
        headers = here | {"accept": "text/event-stream"}
        return one.http.get(f"{table}/events?ticket={uuid.uuid4()}", headers=headers)

    def me(token):
        return other.http.get("/v1/players/me", headers=bearer(token) | here)

    assert [with_a_bad_ticket().status_code for _ in range(3)] == [401] * 3
    assert [me(uuid.uuid4()).status_code for _ in range(3)] == [401] * 3
    for refused in with_a_bad_ticket(), me(uuid.uuid4()):
        assert refused.status_code == 429
        assert 1 <= int(refused.headers["Retry-After"]) <= 10
    with pytest.raises(grpc.RpcError) as error:
        metadata = tuple((bearer(uuid.uuid4()) | here).items())
        players_pb2_grpc.PlayerServiceStub(one.channel).GetMe(players_pb2.GetMeRequest(), metadata=metadata)
    assert error.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
    assert me(anna.token).status_code == 200


def test_the_client_waits_out_a_refusal_if_its_patience_allows(gateways, platform):
    with Client(platform.url) as anna:
        game, token = anna.create_game("1882", 3), anna.token
    url = gateways[0].url
    with Client(url, token, patience=0) as hasty, pytest.raises(Refused, match="Too many requests"):
        for _ in range(500):
            hasty.game(game)
    with Client(url, token) as patient:
        assert {patient.game(game).id for _ in range(5)} == {game}


@pytest.mark.parametrize("where", [0, 1], ids=["at one gateway", "at two"])
def test_a_stream_past_the_limit_is_refused_until_another_closes(gateways, visitor, where):
    one, other = gateways[0], gateways[where]
    cleo = visitor("Cleo")
    game, caller = cleo.create(cleo, cleo), bearer(cleo.token) | somewhere_new()

    def watches():
        watch = games_pb2_grpc.GameServiceStub(other.channel).WatchEvents
        call = watch(games_pb2.WatchEventsRequest(id=game.rpartition("/")[2]), metadata=tuple(caller.items()))
        held.callback(call.cancel)
        with suppress(grpc.RpcError):
            return next(call) is not None

    with ExitStack() as held:
        assert held.enter_context(listen(one, game, caller)).status_code == 200
        with listen(other, game, caller) as second:
            assert (second.status_code, second.headers["Retry-After"]) == (429, "5")
        assert not watches()
    with ExitStack() as held:
        eventually(watches, 5)
        assert not is_admitted(one, game, caller)
    eventually(lambda: is_admitted(one, game, caller), 5)


def test_an_address_has_one_allowance_of_streams_at_all_gateways(gateways, visitor, table):
    here = somewhere_new()
    with ExitStack() as held:
        streams = [
            held.enter_context(listen(gateways[number % 2], table, bearer(visitor("Dora").token) | here))
            for number in range(11)
        ]

        assert [stream.status_code for stream in streams] == [200] * 10 + [429]


@pytest.mark.long
def test_streams_count_for_as_long_as_their_gateway_lives_and_no_longer(gateways, platform, anna, table):
    caller = bearer(anna.token) | somewhere_new()
    with limited_gateway(platform) as doomed:
        eventually(lambda: is_up(doomed))
        with listen(doomed, table, caller) as stream:
            assert stream.status_code == 200
            time.sleep(LEASE_SECONDS + 1)
            assert not is_admitted(gateways[0], table, caller)

            doomed.process.kill()

            eventually(lambda: is_admitted(gateways[0], table, caller), LEASE_SECONDS + 5)


@pytest.mark.long
def test_a_gateway_with_no_settings_refuses_a_flood(platform, table):
    request = (
        f"GET {table}/options HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: {next(ADDRESSES)}\r\n\r\n".encode()
    )
    with limited_gateway(platform, factor="") as gateway:
        eventually(lambda: is_up(gateway))
        with socket.create_connection((HOST, gateway.port), timeout=30) as connection:
            said = b""
            for batch in range(1, 400):
                connection.sendall(request * 50)
                while said.count(b"HTTP/1.1 ") < batch * 50:
                    said += connection.recv(2**20)
                if b"HTTP/1.1 429" in said:
                    break

    passed, refused, _ = said.partition(b"HTTP/1.1 429")
    assert refused
    assert passed.count(b"HTTP/1.1 ") >= 1000
