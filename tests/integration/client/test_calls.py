"""Both clients reach the whole public API, with its types."""

import re
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest

from roundhouse.client import AsyncClient, Client, Refused
from roundhouse_gateway.api.calls import public_calls
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.api.v1 import calls
from roundhouse_proto.api.v1.games_pb2 import STATUS_ACTIVE, Invitation
from roundhouse_proto.rail.v1.moves_pb2 import PassTurn, VoteToEnd
from roundhouse_proto.rail.v1.pieces_pb2 import REBELLION_OPEN, Options
from roundhouse_proto.routes.v1.routes_pb2 import Position
from tests.support.waiting import eventually


@pytest.mark.parametrize(
    "connect", ["blocking", pytest.param("async", marks=pytest.mark.long)], indirect=True
)
def test_every_public_call_arrives_at_its_handler(client, connect, platform):
    """Most are refused there, for they name nothing. The gateway's own count tells where each arrived."""
    bindings = sorted((call.binding for call in public_calls()), key=lambda it: it.method.name == "DeleteMe")
    host = connect(platform.url)
    host.create_game("1882", [Invitation(player=each.player.id) for each in (host, client)])  # For the feed.
    with httpx.Client(base_url=platform.url, trust_env=False) as http:

        def count(name):
            pattern = rf'^roundhouse_requests_total{{call="{name}".* (.+)$'
            return sum(map(float, re.findall(pattern, http.get("/metrics").text, re.MULTILINE)))

        for call in bindings:
            request = getattr(calls, call.request.__name__)()
            for field in call.path:
                setattr(request, field.name, "none" if field.type == field.TYPE_STRING else 1)
            before = count(call.method.name)
            with suppress(Refused):
                if call.method.server_streaming:
                    next(client.stream(request))
                else:
                    assert type(client.call(request)) is call.response
            assert count(call.method.name) == before + 1, call.method.name


def test_the_two_clients_have_the_same_methods():
    blocking, awaiting = ({name for name in dir(kind) if name[0] != "_"} for kind in (Client, AsyncClient))

    assert blocking ^ awaiting == {"seat_bot"}


@pytest.mark.long
def test_mypy_knows_the_requests_and_answers_of_both_clients(tmp_path):
    program = """
from typing import assert_type
from roundhouse.client import AsyncClient, Client
from roundhouse_proto.api.v1 import calls
from roundhouse_proto.api.v1.games_pb2 import Game, Update

async def use(client: Client, other: AsyncClient) -> None:
    assert_type(client.call(calls.UndoRequest()), calls.UndoResponse)
    assert_type(await other.call(calls.UndoRequest()), calls.UndoResponse)
    assert_type(next(client.stream(calls.WatchChatRequest())), calls.WatchChatResponse)
    assert_type(await anext(other.stream(calls.WatchChatRequest())), calls.WatchChatResponse)
    assert_type(client.game("id", version=3), Game)
    assert_type(next(client.watch("id")), Update)
    client.call(Game())  # type: ignore[call-overload]
    client.game(7)  # type: ignore[arg-type]
"""
    (file := tmp_path / "use.py").write_text(program)

    ran = subprocess.run([sys.executable, "-m", "mypy", "--strict", file], capture_output=True, text=True)

    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_importing_the_client_loads_no_server_and_no_rules():
    program = "import sys, roundhouse.client; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())

    assert "httpx" in loaded
    assert not loaded & {"celery", "grpc", "numba", "numpy", "redis", "roundhouse_market"}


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


def test_a_client_asks_for_routes(client):
    assert client.routes(Position(name="bare", phase="2", corporation="CPR", trains=["2"])).name == "bare"


def test_an_open_game_is_found_joined_and_talked_at(client, connect, platform):
    ben = connect(platform.url, name="Ben")
    game = client.create_game("1882", [Invitation(player=client.player.id), Invitation(open=True)])

    eventually(lambda: game in [listed.id for listed in ben.games()])
    assert ben.join(game).status == STATUS_ACTIVE
    ben.say(game, "Good luck")
    assert next(client.watch_chat(game)).text == "Good luck"


def test_a_past_version_is_viewed_and_forked(client):
    game = client.create_game("1882", 2, private=True)
    start = client.game(game)
    version = client.play(game, start.version, PassTurn())
    for seat in 0, 1:
        version = client.play(game, version, VoteToEnd(agree=True), seat)

    assert client.game(game, start.version).state == start.state != client.game(game).state
    fork = client.game(client.fork(game, start.version))
    assert (fork.state, fork.private) == (start.state, True)


def test_every_listed_title_has_components_of_its_family(client):
    titles = client.titles()

    assert [client.components(each.id).WhichOneof("title") for each in titles] == [
        each.family for each in titles
    ]
    assert client.components("1830").rail.starting_cash[2] == 1200


def test_a_client_goes_on_with_the_token_that_its_account_was_last_given(client, connect, platform):
    guest = client.player
    client.sign_up(username := f"cleo-{guest.id[:12]}", "a long password")
    client.call(calls.ChangePasswordRequest(password="a long password", new_password="another password"))
    other = connect(platform.url)
    assert other.player.id != guest.id

    other.sign_in(username, "another password")

    assert other.player == client.player
    assert (client.player.id, client.player.username) == (guest.id, username)


@pytest.mark.parametrize("id", ["", "..", "a/moves"])
def test_an_id_cannot_lead_to_another_path(client, id):
    with pytest.raises(Refusal, match="No id can be"):
        client.game(id)


def test_a_request_at_the_wrong_method_is_named(client):
    with pytest.raises(TypeError, match="WatchEventsRequest goes to `stream`"):
        client.call(calls.WatchEventsRequest(id="any"))
    with pytest.raises(TypeError, match="Invitation is not the request of a public call"):
        client.call(Invitation())
    with pytest.raises(Refusal, match="Idempotency-Key has characters"):
        client.call(calls.UndoRequest(id="any", idempotency_key="two\nlines"))
