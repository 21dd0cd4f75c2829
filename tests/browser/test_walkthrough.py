"""The guided round of 1882, walked by clicking, with each figure that it states held to the game."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually
from tests.support.web.game_page import button
from tests.support.web.rail_map_moves import control, pick
from tests.support.web.screens import assert_usable

# By step, its dollars in order, from the table before the step (a) and after it (b).
FIGURES = [
    lambda a, b: [a.cash, a.income["HB"]],
    lambda a, b: [a.income["SC"], a.cash - b.cash],
    lambda a, b: [a.rival - b.rival, a.cash],
    lambda a, b: [a.cash - b.cash, b.par],
    lambda a, b: [a.cash - b.cash],
    lambda a, b: [b.treasury - a.treasury],
    lambda a, b: [b.cash - b.income["SC"]],
    lambda a, b: [a.income["SC"], a.cpr],
    lambda a, b: [a.treasury - b.treasury],
    lambda a, b: [a.cost, b.treasury - a.treasury + a.cost],
    lambda a, b: [a.par, a.price, a.treasury - b.treasury],
    lambda a, b: [],
    lambda a, b: [a.treasury - b.treasury],
    lambda a, b: [a.treasury],
    lambda a, b: [a.cash],
    lambda a, b: [a.treasury - b.treasury],
    lambda a, b: [a.treasury - b.treasury],
    lambda a, b: [b.revenue],
    lambda a, b: [a.revenue, b.cash - a.cash],
    lambda a, b: [a.cash, a.treasury, a.price],
]
PLACES = {9: "F8", 10: "E7", 16: "G7", 17: "G7/0"}


def guide(page):
    return page.get_by_role("region", name="Guide")


def at_step(page, number):
    expect(guide(page)).to_contain_text(f"Step {number} of {len(FIGURES)}")
    expect(page.locator(".full-screen[aria-busy=false]")).to_be_visible()


def table(learner, game, income):
    view = learner.read(game)["state"]["rail"]
    cnr, cpr = (next(each for each in view["corporations"] if each["id"] == id) for id in ("CNR", "CPR"))
    moves = learner.read(f"{game}/moves")["moves"]
    lays = [each["details"]["cost"] for each in moves if " on E7, rotation 4" in each["label"]]
    return SimpleNamespace(
        cash=view["players"][0]["cash"],
        rival=view["players"][1]["cash"],
        treasury=cnr["cash"],
        par=cnr["par"],
        price=cnr.get("cell", {}).get("price"),
        revenue=cnr["revenue"],
        sold=100 - cnr["ipo_percent"],
        floated=cnr["floated"],
        cpr=cpr.get("cell", {}).get("price"),
        cost=lays and lays[0],
        phase=view["phase"],
        income=income,
    )


def make_the_move(page, number):
    """With the table's own control, which is the only move on offer."""
    if number in PLACES:
        expect(page.locator("[data-target]")).to_have_count(1)
        pick(page, PLACES[number])
        control(page, "(Lay|Place) for").click()
    elif number == 8:
        button(page, "Next").click()
    elif number == 18:
        control(page, "Run for").click()
    else:
        page.get_by_role("region", name="Your move").locator(".rail-move").click()


def test_the_round_is_played_to_its_end_and_its_figures_are_the_game_s(new_page, visitor):
    learner = visitor("Anna")
    page = new_page(learner)
    page.goto("/learn/walkthrough")
    at_step(page, 1)
    (game,) = eventually(lambda: learner.games("mine"))
    privates = learner.read("/v1/titles/1882/components")["rail"]["privates"]
    income = {each["id"]: each["income"] for each in privates}

    stated, tables = [], []
    for number in range(1, len(FIGURES) + 1):
        at_step(page, number)
        stated.append([int(sum) for sum in re.findall(r"\$(\d+)", guide(page).inner_text())])
        tables.append(table(learner, game, income))
        if number < len(FIGURES):
            make_the_move(page, number)

    assert stated == [of(a, b) for of, a, b in zip(FIGURES, tables, [*tables[1:], None], strict=True)]
    assert [(each.sold, each.floated) for each in tables[4:7]] == [(40, False), (50, False), (60, True)]
    assert [each.phase for each in tables[12:14]] == ["2", "3"]
    assert learner.read(game)["private"]
    expect(page.get_by_role("tabpanel", name="Log")).to_contain_text("Rival 3 earns $10")
    page.get_by_role("link", name="Play on").click()
    expect(page).to_have_url(re.compile(game.removeprefix("/v1")))
    expect(button(page, "Buy no more trains")).to_be_enabled()


@pytest.mark.long
def test_a_newcomer_presses_next_looks_back_and_comes_again(new_page):
    page = new_page(phone=True)
    page.goto("/learn/walkthrough")
    for number in (1, 2):
        at_step(page, number)
        button(page, "Next").click()
    at_step(page, 3)

    button(page, "Back").click()
    at_step(page, 2)
    expect(guide(page)).to_contain_text("You are looking back.")
    expect(page.locator(".rail-move")).to_have_count(0)
    button(page, "Next").click()
    at_step(page, 3)
    expect(button(page, "Pass")).to_be_enabled()
    assert_usable(page)

    page.reload()
    at_step(page, 3)
    button(page, "Start again").click()
    at_step(page, 1)
