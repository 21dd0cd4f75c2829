import asyncio

import pytest

from roundhouse_eventstore.streams.store import VersionConflict
from roundhouse_kernel.errors import Unauthenticated
from roundhouse_kernel.messages import Refusal
from roundhouse_lobby.rules import tokens
from roundhouse_lobby.service.players.passwords import MAX_GUESSES
from roundhouse_lobby.service.players.servicers import DirectoryServicer
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, SignedUp
from roundhouse_proto.lobby.v1.directory_pb2 import FindPlayerRequest, GetNamesRequest
from tests.support.accounts.helpers import PASSWORD, everything_stored, fresh, given, me, sign_in, sign_up
from tests.support.gateway.visitor import refusal

NEW = "nine dry locomotives"


def test_a_guest_who_signs_up_keeps_their_games_and_can_sign_in_in_any_case(visitor, stranger):
    guest, username = visitor("Guest"), fresh("Anna")
    game = guest.create(guest, guest)

    given(sign_up(guest, username))

    token = given(sign_in(stranger, username.upper()))["token"]
    assert me(stranger, token).json() == {"id": guest.id, "name": username, "username": username}
    assert {(seat["player"], seat["name"]) for seat in guest.read(game)["seats"]} == {(guest.id, username)}
    assert refusal(sign_up(guest)) == (409, "already_signed_up")
    assert refusal(sign_up(stranger, username.lower())) == (409, "username_taken")


@pytest.mark.parametrize("username", ["ab", "x" * 21, "an na", "\u0410nna", "a\nbc"])
def test_a_username_is_short_plain_ascii(stranger, username):
    assert refusal(sign_up(stranger, username)) == (422, "bad_username")


@pytest.mark.parametrize("length", [9, 257])
def test_a_password_too_short_or_too_long_is_refused(stranger, length):
    assert refusal(sign_up(stranger, password="x" * length)) == (422, "password_length")


def test_storage_holds_hashes_and_no_secret(platform, stranger):
    account = given(sign_up(stranger))

    stored = everything_stored(platform)

    assert "$argon2id$" in stored
    for secret in PASSWORD, account["recovery_code"], account["token"].rpartition(".")[2]:
        assert secret.lower() not in stored


def test_a_new_password_ends_the_old_one_and_every_token(visitor, stranger):
    anna = visitor("Anna")
    username = given(sign_up(anna))["name"]
    wrong = anna.post("/v1/accounts/password", json={"password": NEW, "new_password": NEW})
    assert refusal(wrong) == (403, "wrong_password")

    changed = given(anna.post("/v1/accounts/password", json={"password": PASSWORD, "new_password": NEW}))

    assert refusal(me(stranger, anna.token)) == (401, "bad_token")
    assert given(me(stranger, changed["token"]))["id"] == anna.id
    assert refusal(sign_in(stranger, username)) == (401, "bad_sign_in")
    assert given(sign_in(stranger, username, NEW))["id"] == anna.id


def test_guessing_is_braked_until_the_recovery_code_is_used_which_works_once(stranger):
    account = given(sign_up(stranger))
    username, typed = account["name"], account["recovery_code"].lower().replace("-", " ")
    for _ in range(MAX_GUESSES):
        assert refusal(sign_in(stranger, username, NEW)) == (401, "bad_sign_in")
    assert refusal(sign_in(stranger, username)) == (429, "too_many_guesses")
    assert me(stranger, account["token"]).is_success
    recovery = {"username": username, "recovery_code": typed, "new_password": NEW}

    recovered = given(stranger.post("/v1/accounts/recover", json=recovery))

    assert recovered["recovery_code"] != account["recovery_code"]
    assert given(sign_in(stranger, username, NEW))["id"] == account["id"]
    assert refusal(me(stranger, account["token"])) == (401, "bad_token")
    assert refusal(stranger.post("/v1/accounts/recover", json=recovery)) == (401, "bad_recovery_code")


@pytest.mark.anyio
async def test_of_several_who_want_one_username_at_once_exactly_one_gets_it(lobby):
    rivals = [lobby.sign_in.sign_up("", "anna", PASSWORD) for _ in range(4)]

    outcomes = await asyncio.gather(*rivals, return_exceptions=True)

    [winner] = [outcome for outcome in outcomes if not isinstance(outcome, Exception)]
    assert [outcome.code for outcome in outcomes if outcome is not winner] == ["username_taken"] * 3
    assert (await lobby.usernames.get("Anna")).id == winner.id


@pytest.mark.anyio
async def test_a_sign_up_that_stops_after_its_claim_blocks_nobody_and_cannot_land_later(lobby):
    guest, _ = await lobby.accounts.register_guest("Slow")
    slow = await lobby.accounts.get(guest.id)
    await lobby.usernames.claim("anna", slow)
    assert await lobby.usernames.find("anna") is None

    quick = await lobby.sign_in.sign_up("", "anna", PASSWORD)

    with pytest.raises(VersionConflict):
        await lobby.accounts.append(slow, [AccountEvent(signed_up=SignedUp(username="anna"))])
    assert (await lobby.usernames.get("anna")).id == quick.id


@pytest.mark.anyio
async def test_past_the_limit_the_oldest_sign_in_gives_way(lobby):
    first = await lobby.sign_in.sign_up("", "anna", PASSWORD)
    others = [tokens.issue(first.id, "sign-in")[1] for _ in range(tokens.MAX_SIGN_INS - 1)]
    await lobby.accounts.change(first.id, lambda account: others)

    latest = await lobby.sign_in.sign_in("anna", PASSWORD)

    assert len((await lobby.accounts.authenticate(latest.token)).tokens) == tokens.MAX_SIGN_INS
    with pytest.raises(Unauthenticated):
        await lobby.accounts.authenticate(first.token)


@pytest.mark.anyio
async def test_the_directory_names_many_players_and_finds_accounts_but_not_guests(lobby):
    directory = DirectoryServicer(lobby.accounts, lobby.usernames)
    names = {(await lobby.accounts.register_guest(f"guest{n}"))[0].id: f"guest{n}" for n in range(20)}
    anna = await lobby.sign_in.sign_up("", "Anna", PASSWORD)

    found = await directory.GetNames(GetNamesRequest(players=[*names, anna.id, "nobody"]), None)

    assert found.names == names | {anna.id: "Anna"}
    assert (await directory.FindPlayer(FindPlayerRequest(username="ANNA"), None)).player == anna.id
    with pytest.raises(Refusal, match="Nobody has the username"):
        await directory.FindPlayer(FindPlayerRequest(username="guest1"), None)


def test_a_player_is_found_by_username_in_any_case_and_a_guest_is_not(visitor):
    anna, ben, username = visitor("Anna"), visitor(guests_name := fresh("Ben")), fresh("Anna")
    given(sign_up(anna, username))

    found = ben.read(f"/v1/usernames/{username.upper()}")

    assert found == {"id": anna.id, "name": username, "username": username}
    assert refusal(anna.get(f"/v1/usernames/{guests_name}")) == (422, "unknown_username")
