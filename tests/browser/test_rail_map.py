"""Building and running on the map of 1882."""

from dataclasses import replace
from functools import cache

import pytest
from playwright.sync_api import expect

import roundhouse
from tests.support.web.game_page import button, open_game, wait_for_version
from tests.support.web.rail_map_moves import control, make, pick, target
from tests.support.web.rail_positions import imported
from tests.support.web.screens import assert_usable


def offers(view, kind, wanted=lambda _: True):
    return [move for move in view.moves if move.kind == kind and wanted(move.message)]


POSITIONS = {
    "first tile": lambda view: offers(view, "lay_tile"),
    "richer track": lambda view: (
        view.state.phase == "3" and offers(view, "lay_tile", lambda m: m.tile == "15")
    ),
    "two trains": lambda view: offers(view, "run_trains", lambda move: len(move.routes) == 2),
    "either token": lambda view: len({move.message.neutral for move in offers(view, "place_token")}) == 2,
    "second city": lambda view: offers(view, "place_token", lambda move: move.city == 1),
    "home of SC": lambda view: offers(view, "place_token", lambda move: move.replace_neutral),
    "NWR": lambda view: offers(view, "lift_station"),
}


@cache
def game_at(name):
    """A game of standard bots, but SC waits for a neutral token, which is placed at the first chance."""
    game, bot = roundhouse.new_game("1882", players=3, seed=1), roundhouse.bot("standard", seed=1)
    while not POSITIONS[name](view := game.view(game.next_seat)):
        if not any(token.owner == "neutral" for token in view.state.tokens):
            early = offers(view, "found", lambda move: move.corporation == "SC")
            moves = offers(view, "place_token", lambda move: move.neutral)
            if moves:
                game.play(moves[0])
                continue
            view = replace(view, moves=[move for move in view.moves if move not in early])
        game.play(bot.choose(view))
    return game


class Table:
    def __init__(self, player, page, game):
        self.player, self.path = player, imported(player, game)
        self.page = open_game(page, self.path)

    def view(self):
        return self.player.read(self.path)["state"]["rail"]

    def listed(self, kind, **fields):
        moves = self.player.read(f"{self.path}/moves")["moves"]
        return [
            m
            for m in moves
            if kind in m["move"]["rail"] and fields.items() <= m["move"]["rail"][kind].items()
        ]

    def played(self, act):
        """The move that the server took from `act`, once the page has caught up."""
        before = self.player.read(self.path)["version"]
        with self.page.expect_response(
            lambda r: r.request.method == "POST" and r.url.endswith("/moves")
        ) as sent:
            act()
        assert sent.value.ok, sent.value.text()
        wait_for_version(self.page, sent.value.json()["version"])
        updates = self.player.read(f"{self.path}/events", after=before)["events"]
        (move,) = (update["move"] for update in updates if "move" in update)
        return move

    def make(self, listed):
        assert self.played(lambda: make(self.page, listed)) == listed["move"]


@pytest.fixture
def table(visitor, new_page):
    def table(name, phone=False):
        anna = visitor("Anna")
        return Table(anna, new_page(anna, phone=phone), game_at(name))

    return table


def drawn_routes(page):
    return sorted(page.locator("[data-route]").evaluate_all("(all) => all.map((one) => one.dataset.route)"))


def expect_routes(page, routes):
    for route in routes:
        expect(page.locator(f"[data-route='{' '.join(route['hexes'])}']")).to_be_attached()
    expect(page.locator("[data-route]")).to_have_count(len(routes))


def test_a_tile_turns_through_its_listed_rotations_with_their_costs(table):
    at = table("first tile")
    page, lays = at.page, at.listed("lay_tile")
    lit = page.locator("[data-target]").evaluate_all("(all) => all.map((one) => one.dataset.target)")
    assert set(lit) == {each["move"]["rail"]["lay_tile"]["hex"] for each in lays}
    dearest = max(lays, key=lambda each: each["details"]["cost"])["move"]["rail"]["lay_tile"]
    hex, tile = dearest["hex"], dearest["tile"]
    turns = at.listed("lay_tile", hex=hex, tile=tile)
    assert len(turns) > 1

    pick(page, hex)
    expect(control(page, "Cancel")).to_be_visible()
    if not control(page, "Lay for").count():
        control(page, rf"Tile {tile}\b").click()
    for turn in [*turns, turns[0]]:
        rotation, cost = turn["move"]["rail"]["lay_tile"]["rotation"], turn["details"]["cost"]
        expect(page.locator(f"[data-hex={hex}]")).to_have_attribute("data-tile", f"{tile}/{rotation}")
        expect(control(page, "Lay for")).to_have_text(f"Lay for ${cost}" if cost else "Lay for free")
        target(page, hex).click()
    assert_usable(page)
    control(page, "Cancel").click()
    expect(page.locator("[data-tile]")).to_have_count(0)

    at.make(turns[-1])
    expect(page.locator("[data-tile]")).to_have_count(1)
    at.make(at.listed("finish_building")[0])


def test_a_tile_is_laid_by_keyboard_alone(table):
    at = table("first tile")
    page, keys = at.page, at.page.keyboard

    def tab_to(wanted):
        for _ in range(40):
            if wanted.evaluate("(element) => element === document.activeElement"):
                return
            keys.press("Tab")
        raise AssertionError(f"Tab never reached {wanted}")

    hex = page.locator("[data-target]").first
    tab_to(hex)
    keys.press("Enter")
    expect(control(page, "Cancel")).to_be_visible()
    keys.press("Escape")
    expect(hex).to_be_focused()
    keys.press("Space")
    for name in "Tile", "Turn":
        tab_to(control(page, name).first)
        keys.press("Enter")
    shown = page.locator("[data-tile]").get_attribute("data-tile")
    tab_to(control(page, "Lay for"))

    laid = at.played(lambda: keys.press("Enter"))["rail"]["lay_tile"]
    assert f"{laid['tile']}/{laid['rotation']}" == shown


def test_a_hint_leads_to_the_build_that_adds_most(table):
    at = table("richer track")
    builds = at.player.read(f"{at.path}/what-if")["ranking"]["builds"]
    best = next(each for each in builds if "lay_tile" in each["build"]["move"]["rail"])
    assert best["gain"] > 0

    control(at.page, "Hints").click()
    expect(at.page.locator(".map-badge").first).to_be_visible()
    assert_usable(at.page)
    at.page.locator(".map-hint").first.click()

    expect(
        at.page.get_by_text(f"would then earn ${best['run']['revenue']} (+${best['gain']})")
    ).to_be_visible()
    expect_routes(at.page, best["run"]["routes"])
    assert at.played(control(at.page, "Lay for").click)["rail"] == best["build"]["move"]["rail"]


@pytest.mark.long
def test_a_game_without_what_if_offers_no_hints(visitor, new_page):
    anna = visitor("Anna")
    game = anna.create(anna, anna, options={"rail": {"what_if": False}})
    eagerness = ["lay_tile", "bid", "buy_share", "found", "place_token", "pass_turn"]
    while True:
        listed = anna.read(f"{game}/moves")
        moves = [each["move"] for each in listed["moves"]]
        move = next(move for kind in eagerness for move in moves if kind in move["rail"])
        if "lay_tile" in move["rail"]:
            break
        anna.move(game, move, listed["version"]).raise_for_status()

    page = open_game(new_page(anna), game)

    expect(control(page, "Lay no more track")).to_be_visible()
    expect(control(page, "Hints")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "fields", "phone"),
    [
        ("either token", {"neutral": True}, True),
        pytest.param("second city", {"city": 1}, True, marks=pytest.mark.long),
        ("home of SC", {"replace_neutral": True}, False),
    ],
)
def test_a_token_is_placed_by_picking_its_city(table, name, fields, phone):
    at = table(name, phone=phone)
    listed = at.listed("place_token", **fields)[0]
    token = listed["details"]["rail"]["tokens"][-1]

    at.make(listed)

    assert token in at.view()["tokens"]
    at.page.get_by_role("tab", name="Map", exact=True).click()
    expect(at.page.locator(f"[data-token='{token['hex']} {token['owner']}']")).to_be_attached()


def test_nwr_moves_a_station_and_lays_its_extra_tile(table):
    at = table("NWR")
    lift = at.listed("lift_station")[0]
    station = f"[data-token='{lift['move']['rail']['lift_station']['hex']} {at.view()['operating']}']"
    expect(at.page.locator(station)).to_be_attached()

    at.make(lift)
    expect(at.page.locator(station)).to_have_count(0)
    at.make(at.listed("place_token")[0])
    assert at.view()["step"] == "nwr_tile"
    at.make(at.listed("lay_tile")[-1])


def test_the_best_run_is_drawn_and_one_click_runs_it_for_all_to_see(table, new_page):
    at = table("two trains")
    (listed,) = at.listed("run_trains")
    routes = listed["move"]["rail"]["run_trains"]["routes"]
    expect_routes(at.page, routes)

    at.make(listed)

    watcher = open_game(new_page(), at.path)
    caption = f"Latest run: {at.view()['operating']}, ${listed['details']['rail']['revenue']}"
    latest = button(watcher, caption)
    expect(latest).to_be_visible()
    expect_routes(watcher, routes)
    latest.click()
    expect(watcher.locator("[data-route]")).to_have_count(0)

    button(at.page, "History").click()
    button(at.page, "Previous move").click()
    expect(button(at.page, caption)).to_have_count(0)
    button(at.page, "Next move").click()
    expect_routes(at.page, routes)


def test_routes_are_edited_by_hand_on_a_phone(table):
    at = table("two trains", phone=True)
    page = at.page
    best = at.player.post(f"{at.path}/trace", json={"complete": True}).json()["answer"]
    kept = best["routes"][1]
    trains = page.get_by_role("list", name="Routes").get_by_role("button")
    control(page, "Edit routes").tap()
    expect(trains.first).to_be_visible()
    for index in range(trains.count()):
        trains.nth(index).tap()
        expect(trains.nth(index)).to_have_attribute("aria-pressed", "true")
        expect(trains.nth(index)).not_to_contain_text("…")
        if control(page, "Clear route").is_enabled():
            control(page, "Clear route").tap()
            expect(trains.nth(index)).to_contain_text("does not run")
    expect(control(page, "Run for")).to_have_text("Run for $0")

    first, second = (f"{stop['hex']}/{stop['index']}" for stop in kept["stops"])
    pick(page, first)
    expect(page.get_by_text("Pick a second stop.")).to_be_visible()
    expect(control(page, "Run")).to_be_disabled()
    pick(page, "O11/0")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(control(page, "Run")).to_be_disabled()
    pick(page, "O11/0")
    pick(page, second)

    expect(page.get_by_text(f"${best['revenue'] - kept['revenue']} less than the best run")).to_be_visible()
    assert_usable(page)
    (ran,) = at.played(control(page, rf"Run for \${kept['revenue']}").tap)["rail"]["run_trains"]["routes"]
    assert set(ran["hexes"]) == set(kept["hexes"])


def test_a_board_opens_in_the_route_finder_with_the_same_best_run(table):
    at = table("two trains")
    (listed,) = at.listed("run_trains")
    button(at.page, "Key").click()
    expect(at.page.get_by_role("dialog")).to_contain_text("blocks no train")
    button(at.page, "Close").click()

    with at.page.context.expect_page() as opened:
        at.page.get_by_role("link", name="Open this board in the route finder").click()

    expect(opened.value.get_by_text(f"Best run: ${listed['details']['rail']['revenue']}")).to_be_visible()
    assert drawn_routes(opened.value) == drawn_routes(at.page)
