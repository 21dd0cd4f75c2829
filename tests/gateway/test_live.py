"""Tickets, WebSockets, and reads that listeners share."""

import asyncio
import json
import random
import socket
from contextlib import ExitStack

import pytest
import uvicorn
from websockets.asyncio.client import connect as connect_async
from websockets.exceptions import ConnectionClosedOK, InvalidStatus
from websockets.sync.client import connect

from roundhouse_events.errors import Unauthenticated, Unavailable
from roundhouse_events.log.store import Store
from roundhouse_gateway.http import streams
from roundhouse_gateway.sharing import SharedReads
from roundhouse_gateway.tickets import TICKET_SECONDS, Tickets
from tests.gateway.visitor import PASS, messages, refusal

SSE = {"Accept": "text/event-stream"}


def ticket_of(player, **headers):
    return player.post("/v1/tickets", headers=headers).raise_for_status().json()["ticket"]


def follow(platform, game, query=""):
    return connect(f"{platform.url.replace('http', 'ws', 1)}{game}/events?{query}", proxy=None)


def take(listener, count):
    return [json.loads(listener.recv(30)) for _ in range(count)]


@pytest.fixture
def private(anna):
    return anna.create(anna, anna, private=True)


def test_a_ticket_opens_a_stream_as_its_player_and_does_nothing_else(private, anna, stranger):
    query = {"ticket": ticket_of(anna)}

    with stranger.stream("GET", f"{private}/events", params=query, headers=SSE) as stream:
        assert next(messages(stream)) == (1, anna.read(f"{private}/events")["events"][0])
    assert refusal(stranger.get(f"{private}/events", params=query)) == (404, "unknown_game")
    assert refusal(stranger.post("/v1/tickets", params=query)) == (401, "no_token")
    as_token = {"Authorization": f"Bearer {query['ticket']}"}
    assert stranger.get("/v1/players/me", headers=as_token).status_code == 401


def test_a_token_is_no_ticket(private, anna, stranger):
    answer = stranger.get(f"{private}/events", params={"ticket": anna.token}, headers=SSE)

    assert refusal(answer) == (401, "bad_ticket")


def test_a_ticket_and_its_streams_die_with_their_token(platform, private, anna, stranger):
    token = anna.post("/v1/tokens", json={"name": "browser"}).json()
    ticket = ticket_of(anna, Authorization=f"Bearer {token['token']}")

    with follow(platform, private, f"ticket={ticket}") as listener:
        take(listener, anna.read(private)["version"])
        anna.post(f"/v1/tokens/{token['id']}/revoke").raise_for_status()
        anna.play(private, random.Random(1), 1)
        with pytest.raises(ConnectionClosedOK):
            listener.recv(30)
    assert stranger.get(f"{private}/events", params={"ticket": ticket}, headers=SSE).status_code == 401


def test_any_gateway_honours_a_ticket_until_it_expires_and_redis_holds_no_secret(redis_url):
    async def check():
        one, other = Store(redis_url, "tickets"), Store(redis_url, "tickets")
        ticket = await Tickets(one).issue("anna.id.secret")
        assert await Tickets(other).redeem(ticket) == "anna.id.secret"
        (key,) = await one.redis.keys("tickets:*")
        assert ticket.encode() not in key and b"secret" not in await one.redis.get(key)
        assert 0 < await one.redis.ttl(key) <= TICKET_SECONDS
        await one.redis.expire(key, 0)
        with pytest.raises(Unauthenticated):
            await Tickets(other).redeem(ticket)
        await asyncio.gather(one.close(), other.close())

    asyncio.run(check())


def test_a_websocket_resumes_with_no_gap_and_no_repeat(platform, table, anna, ben):
    with follow(platform, table) as listener:
        seen = take(listener, anna.read(table)["version"])
    anna.move(table, PASS).raise_for_status()

    with follow(platform, table, f"after={seen[-1]['version']}") as listener:
        version = ben.move(table, PASS).json()["version"]
        seen += take(listener, version - len(seen))

    assert seen == anna.read(f"{table}/events")["events"]


@pytest.mark.parametrize(("query", "status"), [("", 404), ("ticket=none", 401), ("after=soon", 400)])
def test_a_refused_websocket_gets_a_problem(platform, private, query, status):
    with pytest.raises(InvalidStatus) as refused, follow(platform, private, query):
        pass

    assert refused.value.response.status_code == json.loads(refused.value.response.body)["status"] == status


def test_a_websocket_that_reads_nothing_is_dropped(monkeypatch):
    monkeypatch.setattr(streams, "STALLED_SECONDS", 0.1)

    async def endless():
        while True:
            yield 1, b"0" * 2**16

    async def check(port):
        dropped = asyncio.Event()

        async def app(scope, receive, send):
            await streams.Stream(endless())(scope, receive, send)
            dropped.set()

        config = uvicorn.Config(
            app, ws="websockets-sansio", ws_per_message_deflate=False, lifespan="off", log_config=None
        )
        server = uvicorn.Server(config)
        serving = asyncio.create_task(server.serve([port]))
        listener = await connect_async(f"ws://127.0.0.1:{port.getsockname()[1]}", proxy=None)
        await asyncio.wait_for(dropped.wait(), 20)
        listener.transport.abort()
        server.should_exit = True
        await serving

    with socket.create_server(("127.0.0.1", 0)) as port:
        asyncio.run(check(port))


def test_listeners_share_a_read_but_not_its_failure():
    outcomes = [Unavailable("not_ready", "Not serving: {parts}.", parts="map"), "first", "second"]

    async def read():
        if isinstance(outcome := outcomes.pop(0), Exception):
            raise outcome
        return outcome

    async def check():
        reads = SharedReads()
        with pytest.raises(Unavailable):
            await reads.get("spectators", read)
        return await asyncio.gather(*(reads.get(key, read) for key in ("spectators", "spectators", "anna")))

    assert asyncio.run(check()) == ["first", "first", "second"]


def test_what_astronomy_draws_reaches_only_its_owners_listener(platform, anna, ben, stranger):
    scenario = {"ready_made": True, "players": [{"row": ["astronomy"]}, {}]}
    game = anna.create(anna, ben, title="civilization", options={"civilization": {"scenario": scenario}})
    ben.post(f"{game}/accept").raise_for_status()

    def choose(word):
        (move,) = (each["move"] for each in anna.read(f"{game}/moves")["moves"] if word in str(each).lower())
        return anna.move(game, move).raise_for_status().json()["version"]

    after = choose("astronomy")
    viewers = {f"ticket={ticket_of(anna)}": anna, f"ticket={ticket_of(ben)}": ben, "": stranger}
    with ExitStack() as stack:
        listeners = [stack.enter_context(follow(platform, game, f"after={after}&{each}")) for each in viewers]
        count = choose("inspect_2") - after
        heard = [take(listener, count) for listener in listeners]

    assert heard == [viewer.read(f"{game}/events", after=after)["events"] for viewer in viewers.values()]
    assert heard[0] != heard[1] == heard[2]
