"""What the table and the route finder show for 1830 and 1889 that 1882 does not have."""

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually
from tests.support.web.game_page import (
    button,
    controls,
    open_game,
    open_tab,
    started_game,
)
from tests.support.web.rail_map_moves import pick
from tests.support.web.rail_moves import click_through, first_listed
from tests.support.web.rail_positions import first_with, imported
from tests.support.web.screens import assert_usable

PAST_ALTOONA = "/routes#title=1830&phase=3&corporation=B%26O&tiles=H10-57-1,H14-9-1,H16-57-1"


def after_the_auction(anna, ben):
    """1889, where each buys the cheapest private in turn. Anna gets DR, and Ben MF and the first turn."""
    game = started_game(anna, ben, title="1889")
    for player, private in zip([anna, ben] * 3, ["TR", "MF", "ER", "SMR", "DR"], strict=False):
        eventually(lambda: anna.read(game)["status"] == "active")
        player.move(game, first_listed(player, game, "bid", private=private)["move"]).raise_for_status()
    eventually(lambda: anna.read(game)["to_act"] == [1])
    return game


def test_privates_are_used_out_of_turn_while_the_page_waits_for_another(new_page, visitor):
    anna, ben = visitor("Anna"), visitor("Ben")
    game = after_the_auction(anna, ben)
    page = open_game(new_page(anna), game)
    expect(controls(page)).to_contain_text("Waiting forBen¥340")
    expect(controls(page)).to_contain_text("Exchange a private")
    expect(page.get_by_text("Your turn")).to_have_count(0)
    assert "Your turn" not in page.title()

    click_through(page, first_listed(anna, game, "exchange_private"))

    now = anna.read(game)
    assert now["state"]["rail"]["players"][0]["shares"] == [{"corporation": "IR", "percent": 10}]
    assert now["to_act"] == [1]
    expect(controls(page)).not_to_contain_text("Exchange a private")

    ben.move(game, first_listed(ben, game, "pass_turn")["move"]).raise_for_status()
    phone = open_game(new_page(ben, phone=True), game)
    expect(controls(phone)).to_contain_text("Waiting forAnna")
    click_through(phone, first_listed(ben, game, "lay_private_tile", hex="G10"))

    expect(open_tab(page, "Map").locator("[data-hex=G10][data-tile^='437/']")).to_be_attached()
    assert anna.read(game)["to_act"] == [0]
    expect(open_tab(phone, "Privates").get_by_role("article", name="Mitsubishi")).to_contain_text(
        "Power used"
    )
    assert_usable(phone)


def test_the_finder_tells_altoona_from_its_bypass(page):
    routes = page.get_by_role("list", name="Routes")
    page.goto(f"{PAST_ALTOONA}&trains=3&tokens=H10-0-B%26O")
    expect(routes).to_contain_text("Altoona")
    expect(page.locator("[data-bypassed]")).to_have_count(0)
    through = page.locator("[data-route] path").evaluate_all(
        "(all) => all.map((one) => one.getAttribute('d'))"
    )

    pick(page, "H12")
    button(page, "PRR").first.click()
    page.reload()

    expect(routes).to_contain_text("bypassing Altoona")
    expect(page.get_by_text("Best run: $40", exact=True)).to_be_visible()
    past = page.locator("[data-bypassed=H12] path").evaluate_all(
        "(all) => all.map((one) => one.getAttribute('d'))"
    )
    assert set(through) - set(past)

    button(page, "Shikoku 1889").click()
    expect(page.get_by_text("Best run: ¥0", exact=True)).to_be_visible()
    expect(page.locator("[data-terrain='water mountain']").first).to_have_text("¥80")
    expect(page.get_by_text("D100")).to_be_attached()
    page.go_back()
    expect(routes).to_contain_text("bypassing Altoona")


def test_the_market_of_1830_keeps_its_columns_where_cells_are_missing(new_page, visitor):
    anna = visitor("Anna")
    page = open_game(new_page(anna), anna.create(anna, anna, title="1830"))

    rows = open_tab(page, "Market").get_by_role("row")

    top, bottom = rows.first.get_by_role("cell"), rows.last.get_by_role("cell")
    expect(bottom).to_have_text(["10", "20", "30", "40"], use_inner_text=True)
    assert bottom.first.bounding_box()["x"] == top.nth(3).bounding_box()["x"]
    assert_usable(page)


@pytest.mark.long
def test_a_player_sells_a_private_to_another_by_consent(new_page, visitor):
    anna = visitor("Anna")
    game = imported(anna, first_with(lambda move: move.kind == "offer_for_private", "1830"))
    page = open_game(new_page(anna, phone=True), game)
    offer = first_listed(anna, game, "offer_for_private")
    private, buyer = offer["move"]["rail"]["offer_for_private"]["private"], offer["seat"]

    click_through(page, offer, offer["range"]["max"])

    name = anna.read(game)["seats"][buyer]["name"]
    expect(controls(page)).to_contain_text(f"Answer the offer of {name}")
    expect(controls(page)).to_contain_text(f"{name} offers ${offer['range']['max']:,}")
    assert_usable(page)
    click_through(page, first_listed(anna, game, "answer_offer", accept=True))
    assert private in anna.read(game)["state"]["rail"]["players"][buyer]["privates"]
