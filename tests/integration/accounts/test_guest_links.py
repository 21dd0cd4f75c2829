"""The tokens of guests whom an organiser adds."""

import json

import pytest

from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.service.players.tournament_guests import GuestsServicer
from roundhouse_proto.lobby.v1.guests_pb2 import CreateGuestsRequest, NewGuest, ReplaceTokensRequest
from tests.support.accounts.helpers import everything_stored, given, holder_of, me, sign_up
from tests.support.gateway.visitor import refusal
from tests.support.platform import roundhouse
from tests.support.tournaments.events import Event

ROWS = [{"guest": "Ben"}, {"bot": "random"}, {"guest": "Cleo"}]


def add(event, key, rows=ROWS):
    path, headers = f"{event.path}/entrants", {"Idempotency-Key": key}
    return given(event.organiser.post(path, json={"entrants": rows}, headers=headers))["entrants"]


def new_link(event, entrant):
    return event.organiser.post(f"{event.path}/entrants/{entrant}/token")


def test_a_repeat_gives_the_same_working_tokens_though_none_is_stored(platform, visitor, stranger):
    event = Event(visitor("Anna"))

    first, again = add(event, "sheet"), add(event, "sheet")

    assert again == first
    assert [given(me(stranger, again[row]["token"]))["name"] for row in (0, 2)] == ["Ben", "Cleo"]
    assert first[0]["token"].split(".")[2].lower() not in everything_stored(platform)
    assert add(Event(event.organiser), "sheet")[0]["entrant"]["player"] != first[0]["entrant"]["player"]


def test_a_new_link_replaces_the_old_one_which_no_repeat_brings_back(platform, visitor, stranger):
    event = Event(visitor("Anna"))
    old = add(event, "sheet")[0]
    as_organiser = "--server", platform.url, "--token", event.organiser.token, "--json"

    new = json.loads(roundhouse("tournament", "new-link", event.id, "Ben", *as_organiser).stdout)

    assert given(me(stranger, new["token"]))["id"] == old["entrant"]["player"]
    assert add(event, "sheet")[0]["token"] == ""
    assert refusal(me(stranger, old["token"])) == (401, "bad_token")


def test_the_organisers_copy_of_a_token_does_not_open_the_account_that_the_guest_makes(visitor, stranger):
    link = add(Event(visitor("Anna")), "sheet")[0]["token"]

    account = given(sign_up(holder_of(visitor, link)))

    assert refusal(me(stranger, link)) == (401, "bad_token")
    assert given(me(stranger, account["token"]))["id"] == account["id"]


def test_an_organiser_gets_no_token_for_anybody_but_the_events_own_guests(visitor):
    event = Event(visitor("Anna"))
    signed_up = add(event, "sheet")[0]
    given(sign_up(holder_of(visitor, signed_up["token"])))
    [of_another_event] = Event(event.organiser).add({"guest": "Dan"})
    event.add({"player": of_another_event["entrant"]["player"]})
    event.with_players(1)

    for entrant in "e1", "e2", "e4", "e5":
        assert refusal(new_link(event, entrant)) == (409, "not_event_guest")
    assert refusal(new_link(event, "e6")) == (404, "unknown_entrant")
    assert [bool(each["token"]) for each in add(event, "sheet")] == [False, False, True]


@pytest.mark.anyio
async def test_a_repeat_of_a_call_from_format_1_gives_a_token_too(lobby):
    guest, first_token = await lobby.accounts.register_guest("Ben")
    repeat = CreateGuestsRequest(tournament="t", guests=[NewGuest(player=guest.id, name="Ben", secret="s")])

    answer = await GuestsServicer(lobby.accounts).CreateGuests(repeat, None)

    for token in first_token, answer.tokens[guest.id]:
        assert (await lobby.accounts.authenticate(token)).id == guest.id


@pytest.mark.anyio
async def test_a_faulty_name_makes_no_guest(lobby):
    guests = [NewGuest(row=1, player="a", name="Ben", secret="s"), NewGuest(row=2, player="b", secret="t")]

    with pytest.raises(Refusal, match="Row 2"):
        await GuestsServicer(lobby.accounts).CreateGuests(
            CreateGuestsRequest(tournament="t", guests=guests), None
        )

    assert not (await lobby.accounts.read("a")).name


@pytest.mark.anyio
async def test_a_later_season_gives_new_links_to_an_earlier_ones_guests(lobby):
    servicer, guest = GuestsServicer(lobby.accounts), NewGuest(player="a", name="Ben", secret="s")
    await servicer.CreateGuests(CreateGuestsRequest(tournament="spring", guests=[guest]), None)
    request = ReplaceTokensRequest(tournament="autumn", secrets={"a": "t"})

    assert not (await servicer.ReplaceTokens(request, None)).tokens
    request.earlier_seasons.extend(["summer", "spring"])
    token = (await servicer.ReplaceTokens(request, None)).tokens["a"]
    assert (await lobby.accounts.authenticate(token)).name == "Ben"
