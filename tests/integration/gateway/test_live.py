"""Tickets, WebSockets, and reads that listeners share."""

import asyncio
import json
import random
from contextlib import ExitStack
from itertools import islice

import pytest
from websockets.exceptions import ConnectionClosedOK, InvalidStatus
from websockets.sync.client import connect

from roundhouse_eventstore.streams.store import EventStore
from roundhouse_gateway.auth.tickets import TICKET_SECONDS, Tickets
from roundhouse_kernel.errors import Unauthenticated
from tests.support.gateway.visitor import PASS, messages, refusal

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


def test_a_ticket_opens_a_stream_as_its_player_and_does_nothing_else(private, anna, anonymous):
    query = {"ticket": ticket_of(anna)}

    with anonymous.stream("GET", f"{private}/events", params=query, headers=SSE) as stream:
        assert next(messages(stream)) == (1, anna.read(f"{private}/events")["events"][0])
    assert refusal(anonymous.get(f"{private}/events", params=query)) == (404, "unknown_game")
    assert refusal(anonymous.post("/v1/tickets", params=query)) == (401, "no_token")
    as_token = {"Authorization": f"Bearer {query['ticket']}"}
    assert anonymous.get("/v1/players/me", headers=as_token).status_code == 401


def test_a_token_is_no_ticket(private, anna, anonymous):
    answer = anonymous.get(f"{private}/events", params={"ticket": anna.token}, headers=SSE)

    assert refusal(answer) == (401, "bad_ticket")


def test_a_ticket_and_its_streams_die_with_their_token(platform, private, anna, anonymous):
    token = anna.post("/v1/tokens", json={"name": "browser"}).json()
    ticket = ticket_of(anna, Authorization=f"Bearer {token['token']}")

    with follow(platform, private, f"ticket={ticket}") as listener:
        take(listener, anna.read(private)["version"])
        anna.post(f"/v1/tokens/{token['id']}/revoke").raise_for_status()
        anna.play(private, random.Random(1), 1)
        with pytest.raises(ConnectionClosedOK):
            listener.recv(30)
    assert anonymous.get(f"{private}/events", params={"ticket": ticket}, headers=SSE).status_code == 401


def test_any_gateway_honours_a_ticket_until_it_expires_and_redis_holds_no_secret(redis_url):
    async def check():
        one, other = EventStore(redis_url, "tickets"), EventStore(redis_url, "tickets")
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


def test_live_chat_follows_each_listeners_mutes_as_they_change(table, anna, ben, visitor, anonymous):
    cleo, path = visitor("Cleo"), f"{table}/chat"

    with cleo.stream("GET", path, headers=SSE) as hers, anonymous.stream("GET", path, headers=SSE) as whole:
        heard = messages(hers)
        ben.post(path, json={"text": "one"}).raise_for_status()
        assert next(heard)[1]["text"] == "one"
        cleo.post(f"/v1/players/{ben.id}/mute").raise_for_status()
        ben.post(path, json={"text": "two"}).raise_for_status()
        anna.post(path, json={"text": "three"}).raise_for_status()

        assert next(heard) == (3, cleo.read(path)["lines"][-1])
        assert [line for _, line in islice(messages(whole), 3)] == anonymous.read(path)["lines"]


def test_a_private_games_chat_is_live_for_its_players_alone(platform, private, anna, anonymous):
    address = f"{platform.url.replace('http', 'ws', 1)}{private}/chat?ticket={ticket_of(anna)}"

    with connect(address, proxy=None) as listener:
        anna.post(f"{private}/chat", json={"text": "Hello"}).raise_for_status()
        assert take(listener, 1) == anna.read(f"{private}/chat")["lines"]
    assert refusal(anonymous.get(f"{private}/chat", headers=SSE)) == (404, "unknown_game")


def test_a_stream_outlives_a_change_to_the_account_that_spares_its_token(private, anna):
    with anna.listen(private, anna.read(private)["version"]) as stream:
        anna.post("/v1/tokens", json={"name": "another"}).raise_for_status()
        anna.play(private, random.Random(1), 1)
        assert next(messages(stream))[1]["move"]


def test_a_spectator_who_takes_a_seat_goes_on_with_no_gap(anna, ben):
    body = {"title": "1882", "seats": [{"player": anna.id}, {"open": True}]}
    game = f"/v1/games/{anna.post('/v1/games', json=body).raise_for_status().json()['id']}"

    with ben.listen(game) as stream:
        heard = messages(stream)
        seen = [next(heard)[0]]
        version = ben.post(f"{game}/join").raise_for_status().json()["version"]
        seen += [number for number, _ in islice(heard, version - 1)]

    assert seen == list(range(1, version + 1)) != [1]


def test_what_astronomy_draws_reaches_only_its_owners_listener(platform, anna, ben, anonymous):
    scenario = {"ready_made": True, "players": [{"row": ["astronomy"]}, {}]}
    game = anna.create(anna, ben, title="civilization", options={"civilization": {"scenario": scenario}})
    ben.post(f"{game}/accept").raise_for_status()

    def choose(word):
        (move,) = (each["move"] for each in anna.read(f"{game}/moves")["moves"] if word in str(each).lower())
        return anna.move(game, move).raise_for_status().json()["version"]

    after = choose("astronomy")
    viewers = {f"ticket={ticket_of(anna)}": anna, f"ticket={ticket_of(ben)}": ben, "": anonymous}
    with ExitStack() as stack:
        listeners = [stack.enter_context(follow(platform, game, f"after={after}&{each}")) for each in viewers]
        count = choose("inspect_2") - after
        heard = [take(listener, count) for listener in listeners]

    assert heard == [viewer.read(f"{game}/events", after=after)["events"] for viewer in viewers.values()]
    assert heard[0] != heard[1] == heard[2]
