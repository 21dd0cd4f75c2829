"""Whole games of rail titles against bots, with every move of one seat made by clicking."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually
from tests.support.web.game_page import controls, wait_for_version
from tests.support.web.rail_moves import kind_of, make
from tests.support.web.screens import address, assert_usable


def play_to_the_end(page, player, bots, choose, title="1882"):
    """The kinds of move that were made."""
    game = player.create(title=title, seats=[{"player": player.id}, *[{"bot": "standard"}] * bots])
    page.goto(address(game))
    made, version = [], 0

    def turn_or_end():
        now = player.read(game)
        ready = now["finished"] or (now["status"] == "active" and now["to_act"] == [0])
        return ready and now["version"] > version and now

    while not (now := eventually(turn_or_end, seconds=180))["finished"]:
        version = now["version"]
        listed = choose(player.read(f"{game}/moves")["moves"])
        wait_for_version(page, version)
        make(page, listed)
        made.append(listed["move"]["rail"])
        stored = eventually(lambda: player.read(f"{game}/events", after=version)["events"])  # noqa: B023
        assert stored[0]["move"]["rail"] == made[-1]

    assert now["state"]["rail"]["ending"] in ("bank", "bankrupt", "stock_market")
    expect(controls(page)).to_contain_text("The game is over")
    for standing in now["standings"]:
        holdings = page.get_by_role("tabpanel", name="Players").get_by_role("article").nth(standing["seat"])
        expect(holdings).to_contain_text(re.compile(rf"Net worth\D{standing['score']:,}"))
    assert_usable(page)
    return {kind for move in made for kind in move}


@pytest.mark.long
def test_a_player_who_does_little_sees_a_game_to_its_end(new_page, visitor):
    def idly(moves):
        return next((listed for listed in moves if kind_of(listed) == "pass_turn"), moves[-1])

    anna = visitor("Anna")
    assert "pass_turn" in play_to_the_end(new_page(anna), anna, 2, idly)


@pytest.mark.long
@pytest.mark.parametrize("title", ["1882", "1830", "1889"])
def test_a_president_plays_a_full_game(new_page, visitor, title):
    chance = random.Random(1882)
    liking = [
        *(
            "lay_private_tile",
            "exchange_private",
            "declare_dividend",
            "run_trains",
            "lay_tile",
            "place_token",
            "found",
            "buy_share",
        ),
        *("finish_buying", "buy_train", "pass_turn", "finish_building", "sell_shares"),
    ]

    founded = []

    def suits(listed):
        """No offer, which a bot would turn down for ever; and just one corporation, so that it floats."""
        kind = kind_of(listed)
        if kind == "buy_share":
            return listed["move"]["rail"][kind]["corporation"] in founded
        return not (listed["label"].startswith("Offer") or (kind == "found" and founded))

    def keenly(moves):
        moves = list(filter(suits, moves))
        kinds = [kind_of(listed) for listed in moves]
        kind = next((kind for kind in liking if kind in kinds), kinds[0])
        best = [listed for listed in moves if kind_of(listed) == kind]
        if kind == "found":
            founded.append(best[0]["move"]["rail"][kind]["corporation"])
        return chance.choice(best) if kind == "lay_tile" else best[0]

    anna = visitor("Anna")
    assert play_to_the_end(new_page(anna), anna, 2, keenly, title) >= {
        "found",
        "buy_share",
        "lay_tile",
        "buy_train",
    }
