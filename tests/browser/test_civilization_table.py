"""Civilization's table: a control for every kind of move, whole games, and what each tab shows."""

import random

import pytest
from playwright.sync_api import expect

from roundhouse_proto.civilization.v1.moves_pb2 import Move
from tests.support.civilization.tables import table
from tests.support.web import civilization_map_moves as map_moves
from tests.support.web import civilization_positions as positions
from tests.support.web.civilization_moves import button_for, kind_of, labelled, make
from tests.support.web.game_page import controls, open_tab, wait_for_version
from tests.support.web.screens import address, assert_usable

KINDS = [field.name for field in Move.DESCRIPTOR.oneofs_by_name["kind"].fields]
TABS = ["Map", "Players", "Victory", "Wonders", "Dials", "Diplomacy"]
MAX_BUTTONS = 48


@pytest.fixture
def anna(visitor):
    return visitor("Anna")


def make_and_check(page, player, game, listing, listed):
    with page.expect_response(
        lambda answer: answer.request.method == "POST" and answer.url.endswith("/moves")
    ):
        make(page, listed)
    updates = player.read(f"{game}/events", after=listing["version"])["events"]
    assert updates[0]["move"] == listed["move"] | {"seat": listed["seat"]}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_move_is_made_by_clicking(new_page, anna, kind):
    page = new_page(anna)
    game = positions.show(page, anna, positions.WITH_A_MOVE_OF_KIND[kind]())
    listing = anna.read(f"{game}/moves")

    make_and_check(page, anna, game, listing, [one for one in listing["moves"] if kind_of(one) == kind][-1])


def assert_all_offered(page, moves):
    for listed in moves:
        if not map_moves.offers(listed):
            expect(button_for(page, listed)).to_be_visible()
    assert lit_on_the_map(page) >= {place for listed in moves if (place := first_place(listed))}
    assert page.locator(".table-main button, .table-controls button").count() <= MAX_BUTTONS


def first_place(listed):
    """The figure or space that a move is picked by on the map."""
    subjects = listed["details"]["subjects"] if map_moves.offers(listed) else []
    return next((subject["id"] for subject in subjects if subject["kind"] in ("figure", "space")), None)


def lit_on_the_map(page):
    targets = page.locator('[data-space][role="button"], button[data-figure]')
    return set(targets.evaluate_all("(all) => all.map(({dataset}) => dataset.figure ?? dataset.space)"))


def play_to_the_end(page, player, *, check=None, **options):
    """Against a bot, with moves drawn at random. Gives the finished game."""
    seats = [{"player": player.id}, {"bot": "standard"}]
    game = player.create(title="civilization", seats=seats, options={"civilization": options})
    page.goto(address(game))
    chance = random.Random(1)
    while True:
        now = player.read(game)
        if now["finished"]:
            wait_for_version(page, now["version"])
            return now
        if now["to_act"] != [0]:
            page.wait_for_function(
                "(seen) => document.querySelector('.full-screen')?.dataset.version > seen", arg=now["version"]
            )
            continue
        listing = player.read(f"{game}/moves")
        wait_for_version(page, listing["version"])
        if check:
            check(page, listing["moves"])
        make_and_check(page, player, game, listing, chance.choice(listing["moves"]))


def test_a_game_is_played_by_touch_from_the_making_of_the_map_to_its_end(new_page, anna):
    page = new_page(anna, phone=True)

    game = play_to_the_end(page, anna, round_limit=2)

    assert game["state"]["civilization"]["round"] == 2
    expect(page.get_by_text("The round limit ended the game.")).to_be_attached()


@pytest.mark.long
@pytest.mark.timeout(1200)
def test_a_game_is_played_to_a_victory_with_a_control_for_every_listed_move(new_page, anna):
    game = play_to_the_end(new_page(anna), anna, check=assert_all_offered)

    view = game["state"]["civilization"]
    assert not view["by_round_limit"]
    assert max(len(player["claims"]) for player in view["players"]) >= 4


def test_a_combat_is_explained_while_it_is_decided_and_afterwards(new_page, anna):
    page = new_page(anna)
    positions.show(page, anna, positions.fight())
    attack, defence = (controls(page).get_by_role("region", name=side) for side in ("Attack", "Defence"))

    expect(attack.get_by_role("img", name="Die: 3")).to_be_visible()
    expect(attack).to_contain_text("Slot+5")
    defence.get_by_text("Reinforcement", exact=True).click()
    expect(defence.get_by_text("1 for each of the defender's reinforced control tokens")).to_be_visible()
    assert_usable(page)

    labelled(page, "Spend trade to roll again").click()
    expect(attack.get_by_role("img", name="Die: 6")).to_be_visible()
    labelled(page, "Done").click()
    expect(controls(page)).to_contain_text("1 on Masonry")
    labelled(page, "Spend trade for +1").click()

    expect(controls(page)).to_contain_text("wins the attack, 11 to 7")
    expect(defence).to_contain_text("Trade+1")


def test_a_player_is_told_what_the_barbarians_destroyed(new_page, anna):
    page = new_page(anna)
    spaces = [{"at": ["2,0"], "barbarian": "A"}]
    game = table({"tokens": ["3,0"]}, spaces=spaces, turn=1, dice=[2]).card("industry")
    positions.show(page, anna, game.game)

    labelled(page, "Done").click()

    expect(controls(page).get_by_role("group").filter(has_text="Barbarians struck")).to_contain_text(
        "The token of Player 1 leaves (3, 0)."
    )


def test_a_wonder_shows_its_cost_to_the_viewer_and_the_production_so_far(new_page, anna):
    page = new_page(anna)
    positions.show(page, anna, positions.building().game)

    assert_usable(page)
    expect(open_tab(page, "Wonders")).to_contain_text("PetraCost 6")
    labelled(page, "Build Petra").click()

    expect(controls(page)).to_contain_text("Production 5/6")


def test_a_spectator_is_told_who_decides_what_and_has_no_control(new_page, anna):
    game = anna.create(anna, anna, title="civilization", options={"civilization": {"map": "ready_made"}})
    page = new_page()
    page.goto(address(game))

    expect(controls(page)).to_contain_text("decides")
    expect(controls(page)).to_contain_text(anna.read(game)["state"]["civilization"]["decision"]["prompt"])
    expect(page.get_by_role("button", name="Resolve")).to_have_count(0)


@pytest.mark.parametrize(
    "phone", [False, pytest.param(True, marks=pytest.mark.long)], ids=["desktop", "phone in the dark"]
)
def test_every_tab_is_usable(new_page, anna, phone):
    page = new_page(anna, phone=phone, dark=phone)
    positions.show(page, anna, positions.after_rounds(4, ["Anna", "W" * 64, "Chloe"]))

    for name in TABS:
        for companion in "Log", "Chat":
            expect(page.get_by_role("tab", name=companion)).to_be_in_viewport(ratio=0.99)
        expect(open_tab(page, name)).to_be_visible()
        assert_usable(page)
    if phone:
        page.keyboard.press("ArrowRight")
        expect(page.get_by_role("tabpanel", name="Log")).to_be_visible()


def test_a_bot_is_picked_as_a_rival_by_the_name_that_the_page_gives_it(new_page, anna):
    scenario = {"ready_made": True, "players": [{"leader": "poland"}, {}, {}]}
    seats = [{"player": anna.id}, {"bot": "standard"}, {"bot": "standard"}]
    game = anna.create(title="civilization", seats=seats, options={"civilization": {"scenario": scenario}})
    page = new_page(anna)
    page.goto(address(game))
    expect(controls(page)).to_contain_text("Name a rival")
    listing = anna.read(f"{game}/moves")

    make_and_check(page, anna, game, listing, listing["moves"][-1])
