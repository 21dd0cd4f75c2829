"""A guest who signs in to an account."""

import json
from contextlib import closing

import pytest

from roundhouse_lobby.service.accounts import Accounts
from roundhouse_lobby.service.players.merging import merge_guest
from tests.support.accounts.helpers import (
    PASSWORD,
    account,
    chat_lines,
    everything_stored,
    fresh,
    given,
    me,
    ranks,
    rated_games,
    rated_win,
    say,
    set_ban,
    sign_in,
    started,
)
from tests.support.gateway.roles.fixtures import POSITION
from tests.support.gateway.visitor import PASS, Visitor, refusal
from tests.support.platform import Platform
from tests.support.tournaments.events import Event
from tests.support.waiting import eventually


def test_games_entries_events_and_jobs_are_the_accounts_when_the_call_is_answered(visitor, stranger):
    anna, guest, ben = account(visitor), visitor("Guest"), visitor("Ben")
    running, invited = started(guest, ben, private=True), ben.create(ben, guest)
    own, entered = Event(guest), Event(ben)
    given(guest.post(f"{entered.path}/enter"))
    job = given(guest.post("/v1/routes/jobs", content=json.dumps(POSITION)))["id"]

    given(sign_in(guest, anna.username))

    given(anna.move(running, PASS))
    assert given(anna.post(f"{invited}/accept"))["status"] == "active"
    assert [each["player"] for each in ben.read(f"{entered.path}/entrants")["entrants"]] == [anna.id]
    given(anna.post(f"{own.path}/entrants", json={"entrants": [{"bot": "random"}]}))
    assert anna.read(f"/v1/routes/jobs/{job}")["id"] == job
    assert refusal(me(stranger, guest.token)) == (401, "bad_token")
    assert ben.read(ben.create(ben, guest))["seats"][1]["player"] == anna.id


def test_recovery_moves_a_rated_game_and_changes_no_rating(visitor):
    anna, guest, ben = account(visitor), visitor("Guest"), visitor("Ben")
    game = rated_win(guest, ben, private=True)
    before = [ben.read(f"/v1/ratings/1882/{each.id}")["rating"] for each in (guest, ben)]

    recovery = {"username": anna.username, "recovery_code": anna.recovery_code, "new_password": PASSWORD}
    anna.headers["Authorization"] = (
        f"Bearer {given(guest.post('/v1/accounts/recover', json=recovery))['token']}"
    )

    eventually(lambda: rated_games(anna, anna) == [game] == anna.games("mine"))
    assert [ben.read(f"/v1/ratings/1882/{each.id}")["rating"] for each in (anna, ben)] == before
    assert {anna.id, guest.id} & ranks(ben).keys() == {anna.id}


def test_an_account_gets_a_second_seat_only_in_an_unrated_game(visitor):
    anna, guest, ben = account(visitor), visitor("Guest"), visitor("Ben")
    unrated, rated = started(anna, guest, ben), started(anna, guest, ben, rated=True)

    given(sign_in(guest, anna.username))

    assert [seat["player"] for seat in ben.read(unrated)["seats"]] == [anna.id, anna.id, ben.id]
    assert ben.read(rated)["seats"][1]["change"] == "resigned"


def test_only_a_guest_in_good_standing_is_merged_and_only_by_the_right_password(platform, visitor, stranger):
    anna, other, guest, banned = account(visitor), account(visitor), visitor("Guest"), visitor("Banned")
    games = [each.create(each, each, private=True) for each in (other, guest, banned)]
    set_ban(platform, stranger, banned)

    assert sign_in(guest, anna.username, "not the password").status_code == 401
    for caller in other, banned:
        given(sign_in(caller, anna.username))
    set_ban(platform, stranger, other)
    assert refusal(sign_in(guest, other.username)) == (403, "banned")

    assert [anna.get(game).status_code for game in games] == [404] * 3
    assert refusal(me(stranger, banned.token)) == (403, "banned")
    assert given(me(stranger, guest.token))["id"] == guest.id


def test_a_ban_or_a_deletion_reaches_through_the_merge(platform, visitor, stranger):
    anna, guest, ben = account(visitor), visitor(name := fresh("guest")), visitor("Ben")
    game = started(guest, ben)
    given(say(guest, game, words := fresh("words")))
    given(sign_in(guest, anna.username))

    set_ban(platform, stranger, guest)
    assert refusal(me(stranger, anna.token)) == (403, "banned")
    set_ban(platform, stranger, guest, "unban")
    given(anna.post("/v1/players/me/delete", json={"password": PASSWORD}))

    stored = everything_stored(platform)
    assert (chat_lines(ben, game), name in stored, words in stored) == ([], False, False)


@pytest.mark.anyio
async def test_a_merge_is_finished_though_its_lobby_died_right_after_storing_it(visitor, platform_store):
    anna, guest = account(visitor), visitor("Guest")
    game = guest.create(guest, guest, private=True)

    await merge_guest(Accounts(platform_store), guest.token, anna.id)

    eventually(lambda: anna.games("mine") == [game])


@pytest.mark.long
def test_an_archived_game_moves_too(tmp_path):
    with (
        Platform(tmp_path, ROUNDHOUSE_ARCHIVE_AFTER_SECONDS="0") as platform,
        closing(Visitor(platform.url, "Guest")) as guest,
        closing(Visitor(platform.url, "Anna")) as anna,
    ):
        account(lambda name: anna)
        guest.end(game := guest.create(guest, guest, private=True))
        eventually(lambda: f"log:game:{game.rpartition('/')[2]}" not in everything_stored(platform))

        given(sign_in(guest, anna.username))

        eventually(lambda: anna.games("mine") == [game])
        assert anna.read(game)["finished"]
