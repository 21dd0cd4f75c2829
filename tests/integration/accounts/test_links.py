"""Seats that are kept for a friend's link."""

import pytest

from tests.support.accounts.helpers import given
from tests.support.gateway.visitor import refusal
from tests.support.waiting import eventually

LINK, OPEN = {"link": True}, {"open": True}


def create(host, *seats, **more):
    made = given(
        host.post("/v1/games", json={"title": "1882", "seats": [{"player": host.id}, *seats], **more})
    )
    return f"/v1/games/{made['id']}", made["link_secret"]


def join(player, game, secret="", **more):
    return player.post(f"{game}/join", json={"link_secret": secret, **more})


def test_a_link_seat_takes_the_secret_which_only_the_creator_is_shown(visitor):
    anna, ben, cleo = map(visitor, ("Anna", "Ben", "Cleo"))
    game, secret = create(anna, LINK, LINK)
    eventually(lambda: game in anna.games("mine"))

    assert game not in cleo.games("open")
    assert refusal(join(cleo, game)) == refusal(join(cleo, game, seat=1)) == (403, "link_needed")
    assert refusal(join(cleo, game, create(cleo, LINK)[1])) == (403, "bad_link")
    assert refusal(join(cleo, game, "é")) == (403, "bad_link")
    assert given(join(ben, game, secret))["seats"] == [1]
    assert anna.read(game)["link_secret"] == secret
    assert secret not in repr([each.read(path) for each in (ben, cleo) for path in (game, f"{game}/events")])


def test_a_link_shows_a_private_game_only_until_it_starts(visitor, stranger):
    anna, ben, late = map(visitor, ("Anna", "Ben", "Late"))
    game, secret = create(anna, LINK, private=True)
    shown = {"Link-Secret": secret}

    assert refusal(ben.get(game)) == refusal(join(ben, game, "guess")) == (404, "unknown_game")
    assert given(stranger.get(game, headers=shown))["seats"][1]["link"]
    assert stranger.get(f"{game}/chat", headers=shown).status_code == 404
    assert given(join(ben, game, secret))["status"] == "active"
    assert refusal(late.get(game, headers=shown)) == (404, "unknown_game")
    assert refusal(join(late, game, secret)) == (409, "already_started")


def test_a_friend_takes_the_link_seat_and_leaves_the_open_one_to_strangers(visitor):
    anna, ben, cleo = map(visitor, ("Anna", "Ben", "Cleo"))
    game, secret = create(anna, OPEN, LINK)
    eventually(lambda: game in cleo.games("open"))

    assert given(join(ben, game, secret))["seats"] == [2]
    assert given(join(cleo, game))["seats"] == [1]


@pytest.mark.parametrize("private", [False, True])
def test_seats_that_are_left_do_not_fall_to_strangers(visitor, private):
    anna, ben, invited = map(visitor, ("Anna", "Ben", "Cleo"))
    game, secret = create(anna, LINK, {"player": invited.id}, private=private)
    given(join(ben, game, secret))

    for player in ben, invited:
        given(player.post(f"{game}/leave"))

    assert [(seat.get("link"), seat.get("open")) for seat in anna.read(game)["seats"][1:]] == [
        (True, None)
    ] * 2
