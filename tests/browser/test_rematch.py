"""However many players ask for a rematch, they meet in one game."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually
from tests.support.web.game_page import button, started_game
from tests.support.web.screens import address


@pytest.fixture
def over(visitor, new_page):
    """Two players, each with the review of their finished game, and a function that lists their rematches."""
    anna, ben = visitor("Anna"), visitor("Ben")
    earlier = anna.create(anna, ben)
    game = started_game(anna, ben)
    ben.post(f"{game}/resign", json={}).raise_for_status()
    eventually(lambda: anna.read(game)["finished"])
    # Like the earlier invitation, these are no rematch.
    others = {earlier, game, anna.create(ben, anna), anna.create(anna, ben, private=True)}
    eventually(lambda: set(ben.games("mine")) == others)
    pages = new_page(anna), new_page(ben)
    for page in pages:
        page.goto(f"{address(game)}?review")
    return *pages, lambda: [each for each in ben.games("mine") if each not in others]


def accept_and_play(hers, his, game):
    for page in hers, his:
        expect(page).to_have_url(re.compile(address(game)))
    button(his, "Accept the invitation").click()
    for page in hers, his:
        expect(page.locator(".full-screen")).to_have_attribute("data-status", "active")


def test_the_second_to_ask_is_taken_to_the_first_ones_game(over):
    hers, his, rematches = over
    created = []
    his.on("request", lambda sent: sent.url.endswith("/v1/games") and created.append(sent))
    button(hers, "Rematch").click()
    [game] = eventually(rematches)

    button(his, "Rematch").click()

    accept_and_play(hers, his, game)
    assert (rematches(), created) == ([game], [])


def test_of_two_made_at_once_the_later_is_called_off(over):
    hers, his, rematches = over
    first = []

    def overtaken(route):
        button(hers, "Rematch").click()
        first.extend(eventually(rematches))
        route.continue_()

    his.route("**/v1/games", overtaken)
    with his.expect_response("**/cancel") as cancelled:
        button(his, "Rematch").click()

    assert cancelled.value.ok
    accept_and_play(hers, his, *first)
    assert rematches() == first
