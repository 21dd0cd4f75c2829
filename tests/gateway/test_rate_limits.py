"""Two more gateways of the shared platform, at a hundredth of the limits, behind a proxy on loopback."""

import asyncio
import itertools
import socket
import subprocess
import sys
import uuid
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_network
from types import SimpleNamespace

import grpc
import httpx
import psutil
import pytest

from roundhouse.client import Client, Refused
from roundhouse.local.ports import HOST, reserved_port
from roundhouse_events.log.store import Store
from roundhouse_events.settings import SettingsError
from roundhouse_gateway.throttle.addresses import client_address
from roundhouse_gateway.throttle.buckets import Buckets, Rate
from roundhouse_gateway.throttle.policy import Policy
from roundhouse_proto.api.v1 import games_pb2, games_pb2_grpc, players_pb2, players_pb2_grpc
from tests.support.waiting import eventually

ADDRESSES = (f"192.0.2.{number}" for number in itertools.count(1))


@contextmanager
def limited_gateway(platform):
    with reserved_port() as port, reserved_port() as grpc_port:
        settings = psutil.Process(platform.pids["gateway"]).environ() | {
            "ROUNDHOUSE_LISTEN": f"{HOST}:{port}",
            "ROUNDHOUSE_GRPC_LISTEN": f"{HOST}:{grpc_port}",
            "ROUNDHOUSE_RATE_LIMIT": "0.01",
            "ROUNDHOUSE_TRUSTED_PROXIES": HOST,
        }
        with (
            subprocess.Popen([sys.executable, "-m", "roundhouse_gateway"], env=settings) as process,
            httpx.Client(base_url=f"http://{HOST}:{port}", trust_env=False, timeout=30) as http,
            grpc.insecure_channel(f"{HOST}:{grpc_port}") as channel,
        ):
            try:
                yield SimpleNamespace(http=http, channel=channel, port=port, url=str(http.base_url))
            finally:
                process.kill()


@pytest.fixture(scope="module")
def gateways(platform):
    def are_up():
        with suppress(httpx.TransportError):
            return all(gateway.http.get("/livez").is_success for gateway in (one, other))

    with limited_gateway(platform) as one, limited_gateway(platform) as other:
        eventually(are_up)
        yield one, other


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
        lambda: gateways[0].http.get("/v1/players/me", headers=bearer(uuid.uuid4()) | here)
    )
    assert refused.json()["code"] == "rate_limited"


def test_the_client_waits_out_a_refusal_if_its_patience_allows(gateways, platform):
    with Client(platform.url) as anna:
        game, token = anna.create_game("1882", 3), anna.token
    url = gateways[0].url
    with Client(url, token, patience=0) as hasty, pytest.raises(Refused, match="Too many requests"):
        for _ in range(500):
            hasty.game(game)
    with Client(url, token) as patient:
        assert {patient.game(game).id for _ in range(5)} == {game}


def test_a_stream_past_the_limit_is_refused_until_another_closes(gateways, platform):
    gateway = gateways[1]
    with Client(platform.url) as anna:
        game, caller = anna.create_game("1882", 3), bearer(anna.token) | somewhere_new()

    def listen():
        headers = caller | {"accept": "text/event-stream"}
        return gateway.http.stream("GET", f"/v1/games/{game}/events", headers=headers)

    def is_admitted():
        with listen() as stream:
            return stream.status_code == 200

    def watches():
        watch = games_pb2_grpc.GameServiceStub(gateway.channel).WatchEvents
        call = watch(games_pb2.WatchEventsRequest(id=game), metadata=tuple(caller.items()))
        held.callback(call.cancel)
        with suppress(grpc.RpcError):
            return next(call) is not None

    with ExitStack() as held:
        assert held.enter_context(listen()).status_code == 200
        with listen() as second:
            assert (second.status_code, second.headers["Retry-After"]) == (429, "5")
        assert not watches()
    with ExitStack() as held:
        eventually(watches)
        assert not is_admitted()
    eventually(is_admitted)


@pytest.mark.long
def test_a_body_that_stalls_is_refused_and_its_connection_closed(platform):
    with socket.create_connection((HOST, platform.port), timeout=30) as connection:
        connection.sendall(b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 20\r\n\r\n{")
        with connection.makefile("rb") as reply:
            answer = reply.read()
    assert answer.startswith(b"HTTP/1.1 408")
    assert b"body_too_slow" in answer


def test_requests_pass_while_redis_is_down(tmp_path):
    async def spend_past_the_burst():
        store = Store(f"unix://{tmp_path}/none", "test")
        buckets = Buckets(store)
        passed = [await buckets.spend(Rate("token", 1, 1), "anna") for _ in range(5)]
        await store.close()
        return len(passed)

    assert asyncio.run(spend_past_the_burst()) == 5


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "counted"),
    [
        ("192.0.2.1", ["192.0.2.2"], "192.0.2.1"),
        ("10.0.0.1:5000", ["192.0.2.9, 192.0.2.2", "10.0.0.2"], "192.0.2.2"),
        ("[::ffff:10.0.0.1]:5000", ["192.0.2.2:80"], "192.0.2.2"),
        ("10.0.0.1", ["192.0.2.9, nonsense"], "10.0.0.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("2001:db8::7", [], "2001:db8::/64"),
    ],
)
def test_only_a_trusted_proxy_may_name_the_caller(peer, forwarded_for, counted):
    assert client_address(peer, forwarded_for, [ip_network("10.0.0.0/8")]) == counted


def test_limits_hold_and_no_proxy_is_trusted_by_default():
    assert Policy.from_environment({}) == Policy(factor=1, proxies=())


@pytest.mark.parametrize("name", ["ROUNDHOUSE_RATE_LIMIT", "ROUNDHOUSE_TRUSTED_PROXIES"])
@pytest.mark.parametrize("value", ["nan", "0", "lots"])
def test_a_senseless_setting_is_refused_by_name(name, value):
    with pytest.raises(SettingsError, match=name):
        Policy.from_environment({name: value})
