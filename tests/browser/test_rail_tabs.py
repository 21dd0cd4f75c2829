"""What the table of 1882 shows."""

import pytest
from playwright.sync_api import expect

from tests.support.web.game_page import controls, open_tab
from tests.support.web.rail_moves import button
from tests.support.web.rail_positions import imported, played_until
from tests.support.web.screens import address, assert_usable

SIX = ["Anna", "Ben", "W" * 64, "<b>Dora</b>", "Eli", "Fay"]
TABS = ["Map", "Corporations", "Market", "Players", "Trains", "Privates", "Tiles", "Spreadsheet"]


def mid_game(view):
    return view.state.phase == "4" and any(move.kind == "buy_train" for move in view.moves)


@pytest.mark.long
@pytest.mark.parametrize("screen", [{}, {"phone": True, "dark": True}], ids=["desktop", "dark phone"])
def test_every_tab_is_usable(new_page, visitor, screen):
    anna = visitor("Anna")
    page = new_page(anna, **screen)
    page.goto(address(imported(anna, played_until(lambda view: view.state.players[0].committed, SIX))))
    expect(page.get_by_role("tabpanel", name="Auction")).to_be_visible()
    button(controls(page), "CP").click()
    assert_usable(page)

    page.goto(address(imported(anna, played_until(mid_game, SIX))))
    for name in TABS:
        expect(open_tab(page, name)).to_be_visible()
        assert_usable(page)


def test_the_tabs_show_the_figures_of_the_view(new_page, visitor):
    anna = visitor("Anna")
    game = imported(anna, played_until(mid_game))
    view = anna.read(game)["state"]["rail"]
    founded = [corporation for corporation in view["corporations"] if corporation["floated"]]
    assert len(founded) > 2
    page = new_page(anna)
    page.goto(address(game))

    status = page.get_by_role("region", name="State of play")
    expect(status).to_contain_text(f"Operating round {view['round'].removeprefix('OR ')}")
    expect(status).to_contain_text(f"Phase 4Bank ${view['bank']:,}")
    expect(status.locator("[aria-current]")).to_have_text(view["operating"])
    expect(controls(page).get_by_role("heading")).to_have_text(f"{view['operating']} buys trains")

    printed = anna.read("/v1/titles/1882/components")["rail"]
    names = {charter["id"]: charter["name"] for charter in printed["charters"]}
    charters = open_tab(page, "Corporations")
    for corporation in founded:
        charter = charters.get_by_role("article", name=names[corporation["id"]], exact=True)
        expect(charter).to_contain_text(f"${corporation['cell']['price']}")
        expect(charter).to_contain_text(f"Treasury${corporation['cash']:,}")
        president = charter.get_by_role("listitem").filter(has=page.get_by_role("img", name="President"))
        expect(president).to_contain_text(["Anna", "Ben", "Cleo"][corporation["president"]])

    market = open_tab(page, "Market")
    for corporation in founded:
        cell = corporation["cell"]
        here = [other["id"] for other in view["corporations"] if other.get("cell") == cell]
        drawn = market.get_by_role("row").nth(cell["row"]).get_by_role("cell").nth(cell["column"])
        expect(drawn.locator(".rail-badge")).to_have_text(sorted(here, key=view["operating_order"].index))

    sheet = open_tab(page, "Spreadsheet")
    worths = [f"${player['worth']:,}" for player in view["players"]]
    expect(sheet.get_by_role("row", name="Net worth").get_by_role("cell")).to_have_text(worths)
    run = [run for run in anna.read(f"{game}/runs")["runs"] if run["revenue"]][-1]
    revenues = sheet.get_by_role("region", name="Revenue by operating round")
    expect(revenues.get_by_role("row", name=run["corporation"]).last).to_contain_text(f"${run['revenue']}")


def test_the_auction_shows_which_private_brings_which_share(new_page, visitor):
    anna = visitor("Anna")
    page = new_page(anna)
    page.goto(address(anna.create(anna, anna, options={"rail": {"bonus_share": "GT"}})))
    card = page.get_by_role("article").filter(has=page.get_by_text("Comes with", exact=True))
    expect(card).to_contain_text("Trestle Bridge")
    expect(card).to_contain_text("10% GT")
