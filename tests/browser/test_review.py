"""Importing a game, and what is shown of how it went."""

import json
import re

from playwright.sync_api import expect

import roundhouse
from tests.support.web.forms import token_of, upload_game
from tests.support.web.game_page import (
    button,
    game_with_a_short_run,
    open_game,
    started_game,
    wait_for_version,
)
from tests.support.web.screens import assert_usable


def test_an_import_is_charted_and_a_short_run_leads_to_its_moment(page, visitor):
    export, corporation, missed = game_with_a_short_run()
    page.goto("/games/import")
    upload_game(page, b" " * (4 * 2**20 + 1))
    expect(page.get_by_role("alert")).to_contain_text("larger than 4 MiB")
    other = json.dumps(json.loads(export) | {"title": "1846"}).encode()
    upload_game(page, other)
    expect(page.get_by_role("alert")).to_contain_text(re.compile("game.json was not imported.*1846"))
    assert_usable(page)

    upload_game(page, export)
    expect(page.get_by_role("img", name="Net worth by round").locator("polyline")).to_have_count(3)
    expect(page.get_by_text(re.compile(rf"1 of \d+, by \${missed} in all"))).to_be_visible()
    assert_usable(page)

    game = "/v1" + re.search(r"/games/\w+", page.url)[0]
    reader = visitor(None)
    reader.headers["Authorization"] = f"Bearer {token_of(page)}"
    rounds = reader.read(f"{game}/scores")["rounds"]
    button(page, "As a table").click()
    cells = page.get_by_role("table", name="Net worth by round").get_by_role("cell")
    expect(cells).to_have_text([f"${score:,}" for each in rounds for score in each["scores"]])

    (run,) = (run for run in reader.read(f"{game}/runs")["runs"] if run["missed"])
    button(page, f"{corporation}, {run['round']}").click()
    expect(page.get_by_text(f"The best run earns ${run['best']['revenue']}")).to_be_visible()
    expect(page.locator(".game-entry[aria-current]")).to_contain_text(f"runs for ${run['revenue']}")
    shown = page.locator(".full-screen[aria-busy=false]").get_attribute("data-version")
    assert reader.read(game, version=shown)["state"]["rail"]["step"] == "dividend"


def test_a_dropped_game_of_civilization_charts_its_agendas_in_portuguese(new_page):
    game = roundhouse.new_game("civilization", players=["Anna", "Ben"], seed=3)
    bot = roundhouse.bot("standard", seed=1)
    while game.round < 4:
        game.play(bot.choose(game.view(game.next_seat)))
    page = new_page(phone=True, dark=True, locale="pt-PT")
    page.goto("/games/import")
    carried = page.evaluate_handle(
        "(text) => { const all = new DataTransfer(); all.items.add(new File([text], 'a')); return all }",
        game.export().decode(),
    )
    page.get_by_text("Largue aqui").dispatch_event("drop", {"dataTransfer": carried})
    page.get_by_label("O que mostrar").select_option(index=1)
    expect(page.get_by_role("img", name="Agendas por ronda").locator("polyline")).to_have_count(2)
    assert_usable(page)
    button(page, "Voltar à mesa").click()
    page.get_by_role("tab", name="Registo").click()
    expect(page.locator(".game-log h3")).to_have_text(["O início", *(f"Ronda {n}" for n in range(1, 5))])


def test_a_finished_game_is_exported_and_forked_at_the_move_shown(new_page, visitor):
    anna = visitor("Anna")
    game = started_game(anna, anna)
    versions = []
    for price in 185, 190:
        anna.move(game, {"rail": {"bid": {"private": "CP", "price": price}}}).raise_for_status()
        versions.append(anna.read(game)["version"])
    anna.end(game)
    page = open_game(new_page(anna), game)
    page.get_by_role("button", name="bids $185").click()
    wait_for_version(page, versions[0])
    button(page, "Game menu").click()
    page.get_by_text("Dice and draws").click()
    expect(page.get_by_text(anna.read(game)["seed_hash"])).to_be_visible()
    with page.expect_download() as download:
        button(page, "Export").click()
    assert roundhouse.import_game(download.value.path()).finished

    button(page, "Play on from move 1").click()
    expect(page).not_to_have_url(re.compile(game.removeprefix("/v1")))
    expect(page.locator(".game-line", has_text=" bids ")).to_have_text(["Anna 1 bids $185 on CP."])
    expect(button(page, "Undo")).to_be_visible()
