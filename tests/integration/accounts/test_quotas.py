"""What one guest may store, through a gateway with a hundredth of the usual limits."""

import pytest

from roundhouse.client import Client
from roundhouse_gateway.api.calls import public_calls
from roundhouse_gateway.throttle.daily_quotas import QUOTA_BY_CALL, DailyQuotas
from roundhouse_kernel.errors import TooOften
from roundhouse_proto.api.v1.tournaments_pb2 import Newcomer
from tests.support.accounts.helpers import given
from tests.support.gateway.limited import is_up, limited_gateway
from tests.support.gateway.visitor import refusal
from tests.support.tournaments.events import Event
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def limited(platform):
    with limited_gateway(platform) as gateway:
        eventually(lambda: is_up(gateway))
        yield gateway


@pytest.fixture
def post(limited, request):
    """As a player, from an address of this test's own."""
    address = f"198.51.100.{request.node.location[1] % 250}"

    def send(player, path, key="", **body):
        headers = {"Authorization": f"Bearer {player.token}", "X-Forwarded-For": address}
        return limited.http.post(path, json=body, headers=headers | {"Idempotency-Key": key})

    return send


def test_added_guests_count_as_new_players_but_a_refusal_or_a_repeat_does_not(visitor, post):
    event, six = Event(visitor("Anna")), [{"guest": "Ben"}] * 6
    path = f"{event.path}/entrants"

    assert refusal(post(event.organiser, path, entrants=[*six[1:], {"guest": ""}])) == (422, "faulty_entrant")
    first = given(post(event.organiser, path, "sheet", entrants=six))
    assert given(post(event.organiser, path, "sheet", entrants=six)) == first

    more = post(event.organiser, path, entrants=six)
    assert (refusal(more), int(more.headers["Retry-After"]) > 30) == ((429, "too_many_new_players"), True)
    assert refusal(post(event.organiser, "/v1/players", name="Cleo")) == (429, "rate_limited")


def test_bots_count_by_the_tables_that_they_will_fill(visitor, post):
    event, bot = Event(visitor("Anna"), rounds=10, table_size=2), {"bot": "random"}

    given(post(event.organiser, f"{event.path}/entrants", entrants=[bot] * 40))

    refused = post(event.organiser, f"{event.path}/entrants", entrants=[bot])
    assert refusal(refused) == (429, "quota_exceeded")
    assert refused.json()["detail"].startswith("The limit is 200 tournament tables of bots a day.")


def test_an_amendment_counts_for_the_tables_that_it_adds_for_bots(visitor, post):
    event = Event(visitor("Anna"), rounds=5, table_size=4)
    given(post(event.organiser, f"{event.path}/entrants", entrants=[{"bot": "random"}] * 40))

    def amend(**changes):
        regulations = {"name": "Prairie Open", "title": "1882"} | changes
        return post(event.organiser, f"{event.path}/commands", amend={"regulations": regulations})

    assert refusal(amend(rounds=21)) == (429, "quota_exceeded")
    assert refusal(amend(rounds=11, format="groups")) == (429, "quota_exceeded")
    given(amend(rounds=20))
    given(amend(rounds=20, name="Renamed"))


@pytest.mark.parametrize(
    ("rounds", "bots", "unit"), [(30, 10, "tournament tables of bots"), (1, 110, "added entrants")]
)
def test_a_next_season_counts_as_adding_its_entrants(visitor, post, rounds, bots, unit):
    event = Event(visitor("Anna"), rounds=rounds, table_size=2)
    given(post(event.organiser, f"{event.path}/entrants", entrants=[{"bot": "random"}] * bots))
    event.command("end_and_score")
    event.finished()

    assert (
        f"The limit is 200 {unit} a day"
        in post(event.organiser, f"{event.path}/next-season").json()["detail"]
    )


def test_a_next_season_counts_as_a_tournament_but_a_repeat_does_not(visitor, post):
    event = Event(visitor("Anna"))
    event.command("end_and_score")
    event.finished()
    path = f"{event.path}/next-season"

    assert given(post(event.organiser, path, "key"))["id"] == given(post(event.organiser, path, "key"))["id"]
    assert refusal(post(event.organiser, path)) == (429, "quota_exceeded")


def test_a_quota_holds_up_only_the_player_who_used_it(visitor, post):
    anna, ben = visitor("Anna"), visitor("Ben")
    body = {"name": "Prairie Open", "title": "1882", "rounds": 1}

    assert post(anna, "/v1/tournaments", **body | {"rounds": 0}).status_code == 422
    given(post(anna, "/v1/tournaments", **body))

    assert refusal(post(anna, "/v1/tournaments", **body)) == (429, "quota_exceeded")
    given(post(ben, "/v1/tournaments", **body))


@pytest.mark.anyio
async def test_moves_are_counted_though_paid_for_in_batches(lobby):
    daily = DailyQuotas(lobby.store, "0.01")
    for _ in range(2500):
        await daily.count_move("anna")

    with pytest.raises(TooOften, match="2500 moves a day"):
        await daily.count_move("anna")


def test_every_quota_is_on_a_call_that_exists():
    assert QUOTA_BY_CALL.keys() <= {call.binding.name for call in public_calls()}


@pytest.mark.long
def test_the_client_waits_out_the_limit_on_new_players_whatever_its_patience(visitor, limited):
    event = Event(visitor("Anna"))
    with Client(limited.url, event.organiser.token, patience=1) as client:
        for count in 6, 1:
            admitted = list(client.add_entrants(event.id, [Newcomer(guest="Ben")] * count))
            assert [bool(each.token) for each in admitted] == [True] * count
