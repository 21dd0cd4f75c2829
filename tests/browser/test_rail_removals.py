"""The two moments at which pieces leave the map of 1882: tile 59, and the rebellion."""

import pytest
from playwright.sync_api import expect

import roundhouse
from roundhouse_t1882.rebellion import AREA
from roundhouse_t1882.title import SPEC
from tests.support.web.game_page import button, controls, open_game, open_tab
from tests.support.web.rail_moves import click_through, first_listed
from tests.support.web.rail_positions import NAMES, imported, played_until
from tests.support.web.screens import assert_usable

pytestmark = pytest.mark.long


def before_tile_59():
    """Standard bots, but SC makes its home in the first city of E5."""
    game, bot = roundhouse.new_game("1882", players=NAMES, seed=1), roundhouse.bot("standard", seed=1)
    while True:
        view = game.view(game.next_seat)
        there = [m for m in view.moves if m.kind in ("lay_tile", "place_token") and m.message.hex == "E5"]
        if any(move.kind == "lay_tile" for move in there):
            return game
        game.play(there[0] if there else bot.choose(view))


def before_the_rebellion():
    """A game with yellow track in the rebellion's area, and the purchase that sets it off."""

    def provoking(view):
        wanted = (view.state.rebellion_train, "")
        buys = (move for move in view.moves if move.kind == "buy_train")
        return next((move for move in buys if (move.message.train, move.message.seller) == wanted), None)

    for seed in range(1, 20):
        game = played_until(provoking, seed=seed, rebellion="open")
        view = game.view(game.next_seat)
        laid = (SPEC.board.face(tile.tile, 0) for tile in view.state.tiles if tile.hex in AREA)
        if any(face.colour == "yellow" for face in laid):
            return game, provoking(view).message
    raise LookupError("No seeded game has track in the rebellion's area.")


def test_tile_59_lifts_a_station_which_is_put_back_in_the_other_city(new_page, visitor):
    anna = visitor("Anna")
    game = imported(anna, before_tile_59())
    page = open_game(new_page(anna, phone=True), game)
    station = page.locator("[data-token='E5 SC']")
    expect(station).to_be_attached()

    click_through(page, first_listed(anna, game, "lay_tile", hex="E5", tile="59"))

    expect(controls(page)).to_contain_text("for the lifted token (SC)")
    expect(station).to_have_count(0)
    expect(page.locator("[data-target]")).to_have_count(2)
    assert_usable(page)

    click_through(page, first_listed(anna, game, "place_token", hex="E5", city=1))

    expect(station).to_be_attached()
    tokens = anna.read(game)["state"]["rail"]["tokens"]
    assert [(token["owner"], token["city"]) for token in tokens if token["hex"] == "E5"] == [("SC", 1)]


def test_the_rebellion_clears_the_map_and_the_log_says_where(new_page, visitor):
    anna, (position, purchase) = visitor("Anna"), before_the_rebellion()
    game = imported(anna, position)
    page = open_game(new_page(anna), game)
    status = page.get_by_role("region", name="State of play")
    expect(status).to_contain_text(f"Rebellion: with the first {purchase.train}-train")
    before = {tile.hex for tile in position.view().state.tiles}

    click_through(page, first_listed(anna, game, "buy_train", train=purchase.train, seller=""))

    cleared = before - {tile["hex"] for tile in anna.read(game)["state"]["rail"]["tiles"]}
    assert cleared
    expect(status).to_contain_text("Rebellion: over")
    drawn = open_tab(page, "Map").locator("[data-tile]")
    expect(drawn).to_have_count(len(before - cleared))
    for hex in cleared:
        expect(page.get_by_text("The rebellion clears the track from")).to_contain_text(hex)

    button(page, "History").click()
    button(page, "Previous move").click()
    expect(drawn).to_have_count(len(before))
