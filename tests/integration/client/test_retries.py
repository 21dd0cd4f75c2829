"""No retry acts twice, and an outage is waited out or named."""

import re
import threading
import time
from contextlib import contextmanager

import pytest

from roundhouse.client import Refused, Unreachable
from roundhouse.client.retries import IDEMPOTENT_POSTS
from roundhouse_gateway.api.calls import public_calls
from roundhouse_proto.api.v1 import calls
from roundhouse_proto.api.v1.games_pb2 import STATUS_ACTIVE, Invitation
from roundhouse_proto.rail.v1.moves_pb2 import PassTurn
from roundhouse_proto.tournaments.v1.tournament_pb2 import Command, Regulations, Start
from tests.support.relay import Relay
from tests.support.waiting import eventually

CUP = Regulations(name="Cup", title="1882", rounds=1, table_size=2)


@pytest.fixture
def far(connect, relay, client):
    """The same player as `client`, behind the relay."""
    far = connect(relay.url, client.token)
    assert far.player == client.player
    return far


@contextmanager
def first_answer_lost(relay):
    relay.answers_to_lose, before = 1, len(relay.requests("POST"))
    yield
    first, *repeats = relay.requests("POST")[before:]
    assert set(repeats) == {first}


def test_a_creation_and_a_move_whose_answers_are_lost_happen_once(far, relay):
    with first_answer_lost(relay):
        game = far.create_game("1882", 2)
    version = far.game(game).version
    with first_answer_lost(relay):
        settled = far.play(game, version, PassTurn())
    with first_answer_lost(relay):
        far.say(game, "Once")

    assert settled == far.game(game).version == version + 1
    assert [listed.id for listed in eventually(lambda: list(far.games("mine")))] == [game]
    assert len(far.call(calls.ListChatRequest(id=game)).page.lines) == 1
    assert len(set(re.findall(rb"(?i)idempotency-key: (\w+)", b"".join(relay.sent)))) == 3


def test_a_tournament_is_run_once_through_lost_answers(far, relay):
    with first_answer_lost(relay):
        cup = far.create_tournament(CUP).id
    for act in far.enter, far.withdraw, far.enter, far.check_in:
        with first_answer_lost(relay):
            act(cup)
    with first_answer_lost(relay):
        far.call(calls.AddEntrantsRequest(id=cup, entrants=[{"guest": "Ben"}]))
    with first_answer_lost(relay):
        far.command(cup, Command(start=Start()))

    assert [entrant.name for entrant in far.entrants(cup)] == ["Cleo", "Ben"]
    assert sum(entry.command.HasField("start") for entry in far.audit(cup)) == 1


def test_posts_that_are_harmless_twice_are_repeated_without_a_key(far, relay, connect, platform):
    ben = connect(platform.url)
    game = ben.create_game("1882", [Invitation(player=ben.player.id), Invitation(player=far.player.id)])

    with first_answer_lost(relay):
        assert far.accept(game).status == STATUS_ACTIVE
    for request in calls.MutePlayerRequest, calls.UnmutePlayerRequest:
        with first_answer_lost(relay):
            far.call(request(id=ben.player.id))
    assert {call.binding.method.name for call in public_calls()} >= IDEMPOTENT_POSTS


def test_a_call_that_could_act_twice_is_not_repeated(far, relay):
    relay.answers_to_lose = 1

    with pytest.raises(Unreachable, match="CreateToken may or may not have taken effect"):
        far.call(calls.CreateTokenRequest(name="bot"))

    assert [token.name for token in far.call(calls.ListTokensRequest()).tokens].count("bot") == 1


def test_the_callers_own_key_is_used_and_its_request_left_alone(client):
    request = calls.CreateGameRequest(title="1882", seats=[Invitation(player=client.player.id)] * 2)
    assert client.call(request).id != client.call(request).id

    request.idempotency_key = "mine"
    assert client.call(request).id == client.call(request).id


def test_a_gateway_that_has_gone_is_waited_for_and_then_named(connect, relay):
    client = connect(relay.url, patience=0.3)
    game = client.create_game("1882", 2)
    relay.stop()
    start = time.monotonic()

    with pytest.raises(Unreachable, match=f"No gateway answers at {relay.url}: ."):
        client.game(game)
    assert time.monotonic() - start >= 0.3


def test_a_503_is_repeated_under_one_key_until_the_service_is_back(connect, client, frail):
    url, lobby = frail
    with Relay(url) as relay:
        far = connect(relay.url, client.token)
        assert far.player.id
        lobby.down = True
        lobby.cut()

        def mend():
            eventually(lambda: 503 in relay.statuses)
            lobby.down = False

        threading.Thread(target=mend).start()
        game = far.create_game("1882", 2)

    assert (relay.statuses[1], relay.statuses[-1]) == (503, 201)
    assert len(set(relay.requests("POST"))) == 1
    assert client.game(game).status == STATUS_ACTIVE


def test_a_429_is_waited_out_for_as_long_as_it_says(connect, client, frail):
    with Relay(frail[0]) as relay:
        hasty, patient = connect(relay.url, client.token, patience=0), connect(relay.url, client.token)
        with pytest.raises(Refused, match="Too many requests"):
            for _ in range(2000):
                hasty.call(calls.GetMeRequest())
        relay.statuses.clear()

        while 429 not in relay.statuses:
            start = time.monotonic()
            patient.call(calls.GetMeRequest())

        assert time.monotonic() - start >= 1
        assert relay.statuses[-2:] == [429, 200]
