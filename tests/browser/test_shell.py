"""The header, the player's feed, and pages that fail."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.gateway.visitor import PASS
from tests.support.waiting import eventually
from tests.support.web.screens import address, assert_usable


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_the_header_leads_on_and_remembers_language_and_appearance(new_page, visitor, phone):
    page = new_page(visitor("W" * 64), phone=phone)
    page.goto("/")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("main")).to_be_focused()
    assert page.get_by_role("banner").bounding_box()["height"] == 44

    page.get_by_role("button", name="Menu" if phone else "Language and appearance").click()
    page.get_by_role("button", name="Dark").click()
    page.get_by_role("button", name="Português").click()
    assert_usable(page)
    page.get_by_role("navigation").get_by_role("link", name="Jogos").click()
    expect(page.get_by_role("button", name="Escuro")).to_be_hidden()
    page.reload()

    expect(page).to_have_title("Jogos · Roundhouse")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_feed_tells_of_other_games_in_notices_a_count_and_the_tab(new_page, visitor):
    anna, ben = visitor("Anna"), visitor("Ben")
    page = new_page(anna)
    notices = page.get_by_role("region", name="Notices")
    with page.expect_websocket():
        page.goto("/games")

    game = ben.create(ben, anna)
    expect(page).to_have_title("Invitation · Games · Roundhouse")
    expect(notices.get_by_role("link", name="You are invited")).to_have_attribute("href", address(game))
    anna.post(f"{game}/accept").raise_for_status()
    expect(page.get_by_role("link", name="To play")).to_be_hidden()
    wait_for_turn(ben, game)
    ben.move(game, PASS).raise_for_status()
    expect(page.get_by_role("link", name="To play 1")).to_be_visible()
    expect(page).to_have_title("(1) · Games · Roundhouse")
    expect(notices.get_by_role("link", name="You are invited")).to_be_hidden()

    page.get_by_role("link", name="To play 1").click()
    page.get_by_role("main").get_by_role("link", name="Your turn").click()
    expect(page).to_have_title(re.compile(r"^● [^(]*$"))
    ben.post(f"{game}/resign", json={}).raise_for_status()
    expect(page.locator(".full-screen")).to_have_attribute("data-status", "finished")
    eventually(lambda: anna.read("/v1/feed")["notices"][-1]["kind"] == "game_over")
    other = ben.create(ben, anna)
    expect(notices.get_by_role("link", name="You are invited")).to_be_visible()
    assert notices.get_by_role("link").count() == 1

    # The next notice would fade by itself after some seconds, but not under the pointer.
    notices.get_by_role("button", name="Dismiss").hover()
    ben.post(f"{other}/cancel").raise_for_status()
    expect(notices.get_by_role("link", name="was cancelled")).to_be_visible()
    notices.get_by_role("button", name="Dismiss").click()
    expect(page).not_to_have_title(re.compile("Game over"))


def wait_for_turn(player, game):
    eventually(lambda: player.read(f"{game}/moves")["moves"])


def test_a_page_that_does_not_come_says_so_and_a_reload_brings_it(page):
    page.goto("/")
    expect(page.get_by_role("heading", name="Take a seat")).to_be_visible()
    page.route("**/web/**", lambda route: route.abort())
    page.get_by_role("link", name="Sign in").click()
    expect(page.get_by_role("alert")).to_contain_text("This page could not be loaded")

    page.unroute("**/web/**")
    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_label("Username")).to_be_visible()


def test_a_page_that_throws_says_so_and_leaves_the_others_working(browser, site):
    # Not `new_page`, which fails a test whose page throws.
    with browser.new_context(base_url=site, locale="en") as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.route("**/v1/games?*", lambda route: route.fulfill(json={"games": [{}], "next_cursor": ""}))
        with context.expect_event("weberror"):
            page.goto("/games")
        expect(page.get_by_role("alert")).to_contain_text("Something went wrong in this page")

        page.get_by_role("link", name="Sign in").click()
        expect(page.get_by_label("Username")).to_be_visible()


def test_a_game_whose_seats_are_all_ones_own_is_not_counted_as_to_play(new_page, visitor):
    anna = visitor("Anna")
    anna.create(anna, anna, private=True)
    anna.create(seats=[{"player": anna.id}, {"bot": "standard"}])
    eventually(lambda: len(anna.games("my_turn")) == 2)
    page = new_page(anna)
    page.goto("/games")
    expect(page.get_by_role("link", name="To play")).to_have_text("To play 1")
