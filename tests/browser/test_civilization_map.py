"""Civilization's map, and the moves that are picked on it."""

import re

import pytest
from playwright.sync_api import expect

import roundhouse
from tests.support.waiting import eventually
from tests.support.web import civilization_map_moves as map_moves
from tests.support.web.game_page import wait_for_version
from tests.support.web.screens import address, assert_usable

SPACES = [
    {"at": ["0,0"], "radius": 3},
    {"at": ["3,0"], "fort": True},
    {"at": ["0,-3"], "city_state": "kabul"},
    {"at": ["-2,0"], "barbarian": "A", "terrain": "hills"},
    {"at": ["2,-3"], "resource": "oil", "terrain": "desert"},
    {"at": ["3,-3"], "natural_wonder": "pantanal"},
]
RIVAL = {"capital": "-3,3", "reinforced": ["-2,2"], "districts": {"campus": "-2,3"}, "caravans": ["-2,2"]}
EXPLORER = {"capital": "0,0", "row": ["iron_working"], "armies": ["0,3", "1,0"]}


def position(player, *labels, **more):
    """A game from a scenario, after the moves whose labels contain these."""
    scenario = {"spaces": SPACES, "players": [player, RIVAL], "wonders": {"petra": "-3,3"}, **more}
    game = roundhouse.new_game(
        "civilization", ["Anna", "Ben"], seed=1, scenario=scenario, explore_from="any_edge"
    )
    for label in labels:
        game.play(next(move for move in game.view(game.next_seat).moves if label in move.label))
    return game


class Table:
    def __init__(self, player, page, game):
        self.player, self.page = player, page
        self.path = (
            "/v1/games/"
            + player.post("/v1/games/import?private=false", content=game.export())
            .raise_for_status()
            .json()["id"]
        )
        page.goto(address(self.path))
        expect(page.get_by_role("group", name="The map")).to_be_visible()
        self.settle()

    def settle(self):
        self.version = self.player.read(self.path)["version"]
        wait_for_version(self.page, self.version)

    def moved(self):
        expect(self.page.locator(".full-screen")).not_to_have_attribute("data-version", str(self.version))
        self.settle()

    @property
    def view(self):
        return self.player.read(self.path)["state"]["civilization"]

    @property
    def moves(self):
        return [move for move in self.player.read(f"{self.path}/moves")["moves"] if map_moves.offers(move)]

    def use(self, control, way):
        if way == "keys":
            control.press("Enter")
        else:
            control.focus()
            control.tap() if way == "touch" else control.click()

    def button(self, name):
        return self.page.get_by_role("region", name="Your move").get_by_role("button", name=name)


@pytest.fixture
def open_table(visitor, new_page):
    def open_table(game, way="mouse", **more):
        anna = visitor("Anna")
        return Table(anna, new_page(anna, phone=way == "touch", dark=way == "touch", **more), game)

    return open_table


each_way = pytest.mark.parametrize("way", ["mouse", pytest.param("keys", marks=pytest.mark.long), "touch"])


def spaces_of(things):
    return {"{q},{r}".format(**thing["space"]) for thing in things if "space" in thing}


def test_a_space_says_what_is_there(open_table):
    page = open_table(position(EXPLORER | {"armies": ["1,0", "1,0"]})).page
    here = page.get_by_role("region", name="On this space")
    for id, words in {
        "-3,3": ["capital", "Ben", "Petra", "Defence +2", "grassland"],
        "-2,2": ["control token, reinforced", "caravan"],
        "-2,3": ["Campus"],
        "1,0": ["army \N{MULTIPLICATION SIGN} 2", "Anna"],
        "-2,0": ["barbarian A", "home of barbarian A", "Needs slot 2"],
        "0,-3": ["Kabul", "Defends with 8"],
        "3,-3": ["Pantanal"],
        "2,-3": ["oil", "desert"],
    }.items():
        map_moves.touch(page, id)
        for word in words:
            expect(here).to_contain_text(word)

    for key, reached in [
        ("Down", "(1, -2)"),
        ("Down", "(1, -1)"),
        ("Right", "(2, -1)"),
        ("Right", "(3, -1)"),
    ]:
        page.keyboard.press(f"Arrow{key}")
        expect(here).to_contain_text(reached)

    expect(page.get_by_role("img", name="1 north-east, 2 east, 3 south-east, 4 south-west")).to_be_visible()
    page.get_by_role("button", name="Legend").click()
    expect(page.get_by_role("dialog")).to_contain_text("Mature city")
    assert_usable(page)


@pytest.mark.parametrize("way", ["mouse", "keys", "touch"])
def test_a_token_is_placed_only_when_confirmed(open_table, way):
    table = open_table(position({"capital": "0,0", "row": ["early_empire"]}, "Early Empire"), way)
    page = table.page
    lit = page.locator('[data-space][role="button"]').evaluate_all(
        "(all) => all.map((one) => one.dataset.space)"
    )
    assert set(lit) == {"1,0", "0,1", "-1,1", "-1,0", "0,-1", "1,-1"}

    table.use(map_moves.space(page, "0,1"), way)
    table.use(table.button("Cancel"), way)
    table.use(map_moves.space(page, "0,1"), way)
    table.use(map_moves.space(page, "1,0"), way)
    expect(map_moves.space(page, "1,0")).to_have_attribute("aria-pressed", "true")
    assert table.view["players"][0]["tokens"] == []

    table.use(map_moves.space(page, "1,0"), way)
    table.moved()
    assert spaces_of(table.view["players"][0]["tokens"]) == {"1,0"}
    expect(page.locator(".civ-changed")).to_have_count(1)
    expect(page.locator(".civ-confirm")).to_have_count(0)


@each_way
def test_an_army_is_picked_and_its_attack_previewed(open_table, way):
    table = open_table(position(EXPLORER, "Iron Working", dice=[6, 1]), way)
    page = table.page
    table.use(map_moves.space(page, "1,0"), way)
    table.use(table.button("army on (1, 0)") if way == "touch" else map_moves.space(page, "1,0"), way)
    table.moved()
    expect(page.locator(".civ-board .civ-halo")).to_have_count(1)

    table.use(map_moves.space(page, "3,0"), way)
    assert len(page.locator(".civ-way .stroke").get_attribute("points").split()) == 3
    controls = page.locator(".civ-pick-controls")
    expect(controls.get_by_role("region", name="Attack")).to_contain_text(re.compile(r"Slot\s*\+5"))
    expect(controls.get_by_role("region", name="Defence")).to_contain_text(re.compile(r"Fort\s*\+6"))
    if way != "keys":
        assert_usable(page)
    table.use(table.button("Attack the forest at (3, 0)"), way)
    table.moved()
    assert "3,0" in spaces_of(table.view["players"][0]["cities"])


def previewed(page):
    return page.locator(".civ-preview .civ-ground").evaluate_all(
        "(all) => all.map((one) => one.parentNode.getAttribute('transform') + one.classList)"
    )


def exploring():
    return position(EXPLORER, "Iron Working", "army on (0, 3)", "Explore", coming_tiles=["5"])


@each_way
def test_a_tile_is_flipped_and_turned_before_it_is_laid(open_table, way):
    table = open_table(exploring(), way)
    page, before = table.page, spaces_of(table.view["lands"])
    shown = [previewed(page)]
    for step in ("Flip", "Turn"):
        table.use(table.button(step), way)
        eventually(lambda: previewed(page) != shown[-1])
        shown.append(previewed(page))
    assert len({tuple(each) for each in shown}) == 3

    vacant = page.locator('[data-space][role="button"][aria-label*="vacant"]').last.get_attribute(
        "data-space"
    )
    table.use(map_moves.space(page, vacant), way)
    expect(map_moves.space(page, vacant)).not_to_have_accessible_name(re.compile("vacant"))
    if way == "touch":
        assert_usable(page)
    table.use(table.button("Lay the tile here"), way)
    table.moved()
    assert vacant in spaces_of(table.view["lands"]) - before


def test_every_placement_of_a_tile_can_be_reached(open_table):
    table = open_table(exploring())
    seen = set()
    for move in (moves := table.moves):
        map_moves.arrange(table.page, move["move"]["civilization"]["place_tile"]["placement"])
        seen.add(tuple(previewed(table.page)))
    assert len(seen) == len(moves) == 8


def test_the_map_is_made_by_hand(open_table):
    table = open_table(roundhouse.new_game("civilization", ["Anna", "Ben"], seed=3))
    kinds = set()
    while table.view["round"] == 0:
        # A site with no preview leaves several ways to lay the tile.
        move = min(table.moves, key=lambda move: "civilization" in move["details"])
        kinds |= move["move"]["civilization"].keys()
        map_moves.make(table.page, move)
        table.moved()
        for land in move["details"].get("civilization", {}).get("lands", []):
            assert spaces_of([land]) <= spaces_of(table.view["lands"])
    assert kinds == {"pick_space", "place_tile"}
    expect(table.page.locator('[data-space][aria-label*="capital ("]')).to_have_count(2)


@pytest.mark.parametrize("way", ["mouse", "touch"])
def test_a_line_of_the_log_shows_its_space_on_the_map(open_table, way):
    game = position({"capital": "0,0", "row": ["early_empire"]}, "Early Empire", "(0, 1)", "(1, 0)")
    page = open_table(game, way).page
    line = page.get_by_role("button", name="Anna puts a control token on (0, 1).")
    expect(page.locator(".civ-pin")).to_have_count(0)

    if way == "touch":
        page.get_by_role("tab", name="Log").tap()
        line.tap()
        page.get_by_role("tab", name="Map", exact=True).tap()
    else:
        line.hover()

    expect(page.locator(".civ-pin")).to_have_text(["(0, 1)"])
