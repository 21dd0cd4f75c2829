"""What becomes of the games of a player who is banned or deleted."""

import pytest

from roundhouse_lobby.service.accounts import Accounts
from roundhouse_lobby.service.players.format_1_bans import done_key, queue_banned_players
from roundhouse_proto.lobby.v1.account_pb2 import AccountEvent, BanSet
from tests.support.accounts.helpers import given, ranks, rated_win, set_ban, started
from tests.support.gateway.visitor import refusal
from tests.support.tournaments.events import Event
from tests.support.waiting import eventually


@pytest.fixture(params=["ban", "delete"])
def ban_or_delete(request, platform, stranger):
    if request.param == "ban":
        return lambda player: set_ban(platform, stranger, player)
    return lambda player: given(player.post("/v1/players/me/delete", json={}))


def with_seats(host, *seats):
    return f"/v1/games/{given(host.post('/v1/games', json={'title': '1882', 'seats': seats}))['id']}"


def test_nobody_is_left_waiting_for_a_banned_or_deleted_player(visitor, ban_or_delete):
    gone, ben, cleo = map(visitor, ("Gone", "Ben", "Cleo"))
    duel, trio = started(gone, ben), started(gone, ben, cleo)
    sent, received = gone.create(gone, ben), ben.create(ben, gone)
    offered = with_seats(gone, {"player": gone.id}, {"open": True})
    joined = with_seats(ben, {"player": ben.id}, {"open": True}, {"open": True})
    given(gone.post(f"{joined}/join"))

    ban_or_delete(gone)

    assert [each["place"] for each in ben.read(duel)["standings"]] == [2, 1]
    assert (ben.read(trio)["finished"], ben.read(trio)["seats"][0]["change"]) == (False, "resigned")
    assert [ben.read(game)["status"] for game in (sent, received, offered)] == ["cancelled"] * 3
    assert ben.read(joined)["seats"][1]["open"]
    assert offered not in cleo.games("open")


def test_a_banned_or_deleted_player_cannot_be_invited_or_entered(visitor, ban_or_delete):
    gone, ben = visitor("Gone"), visitor("Ben")
    seats = [{"player": ben.id}, {"player": gone.id}]

    ban_or_delete(gone)

    assert refusal(ben.post("/v1/games", json={"title": "1882", "seats": seats})) == (422, "player_barred")
    entered = ben.post(f"{Event(ben).path}/entrants", json={"entrants": seats})
    assert refusal(entered) == (422, "faulty_entrant")
    assert "banned or deleted" in entered.json()["detail"]


def test_a_ban_closes_up_the_leaderboard_and_lifting_it_restores_rank_and_solo_games(
    platform, visitor, stranger
):
    anna, ben = visitor("Anna"), visitor("Ben")
    rated_win(anna, ben)
    solo, before = anna.create(anna, anna), ranks(stranger)

    set_ban(platform, stranger, anna)
    assert (anna.id in ranks(stranger), ranks(stranger)[ben.id]) == (False, before[ben.id] - 1)

    set_ban(platform, stranger, anna, "unban")
    assert ranks(stranger) == before
    assert anna.read(solo)["status"] == "active"


@pytest.mark.anyio
async def test_a_ban_that_was_stored_in_format_1_is_seen_to(visitor, platform_store):
    gone, ben = visitor("Gone"), visitor("Ben")
    game, event = started(gone, ben), Event(ben)
    given(gone.post(f"{event.path}/enter"))
    await Accounts(platform_store).change(gone.id, lambda _: [AccountEvent(ban_set=BanSet(banned=True))])
    await platform_store.redis.delete(done_key(platform_store.keys))

    await queue_banned_players(platform_store)

    eventually(lambda: ben.read(game)["finished"])
    eventually(lambda: ben.read(f"{event.path}/entrants")["entrants"][0]["withdrawn"])
