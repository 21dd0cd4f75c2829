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
from tests.support.web.rail_map_moves import control, pick, target
from tests.support.web.rail_moves import click_through, first_listed
from tests.support.web.rail_positions import first_with, imported, steered_until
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

    page.get_by_role("group", name="Title").get_by_role("button", name="1889").click()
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


def uses(kind, private):
    """Matches a move with this private that needs nobody's consent."""
    return lambda move: (
        move.kind == kind and move.message.private == private and not move.label.startswith("Offer")
    )


@pytest.mark.long
def test_dh_lays_its_tile_and_then_its_station(new_page, visitor):
    anna = visitor("Anna")
    game = imported(anna, steered_until("1830", uses("lay_private_tile", "DH"), uses("buy_private", "DH")))
    page = open_game(new_page(anna, phone=True), game)
    corporation = anna.read(game)["state"]["rail"]["operating"]

    click_through(page, first_listed(anna, game, "lay_private_tile", private="DH"))
    expect(controls(page).get_by_role("heading")).to_contain_text("DH")
    expect(control(page, "Hints")).to_have_count(0)
    click_through(page, first_listed(anna, game, "place_token"))

    expect(page.locator(f"[data-token='F16 {corporation}']")).to_be_attached()


@pytest.mark.long
def test_the_seller_of_er_upgrades_ohzu(new_page, visitor):
    anna = visitor("Anna")
    game = imported(anna, steered_until("1889", uses("buy_private", "ER")))
    page = open_game(new_page(anna, phone=True), game)

    click_through(page, first_listed(anna, game, "buy_private", private="ER"))
    expect(controls(page).get_by_role("heading")).to_contain_text("ER")
    expect(target(page, "C4")).to_be_in_viewport()
    click_through(page, first_listed(anna, game, "lay_tile", tile="15"))

    expect(page.locator("[data-hex=C4][data-tile^='15/']")).to_be_attached()


@pytest.mark.long
def test_a_train_is_bought_from_the_pool(new_page, visitor):
    anna = visitor("Anna")
    game = imported(
        anna, steered_until("1830", lambda move: move.kind == "buy_train" and move.message.from_pool)
    )
    page = open_game(new_page(anna), game)
    pooled = anna.read(game)["state"]["rail"]["train_pool"][0]
    expect(open_tab(page, "Trains")).to_contain_text(f"{pooled['left']} in the pool")
    expect(controls(page)).to_contain_text(f"Left in the pool: {pooled['left']}.")

    click_through(page, first_listed(anna, game, "buy_train", from_pool=True, train=pooled["train"]))

    assert pooled not in anna.read(game)["state"]["rail"]["train_pool"]


@pytest.mark.long
def test_a_route_takes_the_bypass_once_altoona_is_taken_off_its_stops(new_page, visitor):
    def calls_on_the_way(move):
        routes = move.message.routes if move.kind == "run_trains" else []
        return len(routes) == 1 and "H12" in routes[0].hexes[1:-1] and not routes[0].bypassed

    def second_station(move):
        return move.kind == "place_token" and move.message.hex in ("H10", "H16")

    anna = visitor("Anna")
    game = imported(anna, steered_until("1830", calls_on_the_way, second_station))
    page = open_game(new_page(anna), game)
    best = first_listed(anna, game, "run_trains")["details"]["rail"]["revenue"]
    control(page, "Edit routes").click()
    page.get_by_role("list", name="Routes").get_by_role("button", name="Altoona").click()

    pick(page, "H12/0")

    expect(page.get_by_role("list", name="Routes")).to_contain_text("bypassing Altoona")
    control(page, rf"Run for \${best - 10}").click()
    expect(page.get_by_role("button", name="Latest run")).to_contain_text(f"${best - 10}")
    expect(controls(page)).to_contain_text("pays out or withholds")
    expect(page.locator("[data-bypassed=H12]")).to_be_attached()
