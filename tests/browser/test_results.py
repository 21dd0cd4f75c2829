"""Who is shown to have won, on a game's page and at a tournament's tables."""

import re

from playwright.sync_api import expect

from tests.support.accounts.helpers import rated_win
from tests.support.tournaments.events import Event
from tests.support.waiting import eventually
from tests.support.web.game_page import button, open_game
from tests.support.web.screens import address, assert_usable
from tests.support.web.tournament_page import confirm, step_in


def table_of_two(visitor):
    """A rated event, its table, and that table's players and game."""
    event = Event(visitor("Olive"), rated=True).with_players(2).start()
    [table] = event.tables()
    eventually(lambda: event.game(table)["to_act"])
    return event, table, [event.players[each] for each in table["entrants"]], f"/v1/games/{table['game']}"


def points(event):
    return {line["name"]: line["points"] for line in event.standings()}


def test_a_table_to_which_nobody_came_has_no_winner(new_page, visitor):
    event, table, _, game = table_of_two(visitor)
    page = open_game(new_page(phone=True), game)
    expect(page.get_by_text("Not here yet")).to_have_count(2)

    event.command("end_and_score", game=table["game"])

    expect(page.locator(".game-banner")).to_contain_text(re.compile("nobody wins.*not count for ratings"))
    assert_usable(page)
    button(page, "See the results").click()
    rows = page.get_by_role("table", name="Final standings").locator("tbody tr:not(.winner)")
    expect(rows).to_have_text([re.compile(f"^{name} did not come") for name in table["names"]])
    page.goto(address(event.path))
    page.get_by_role("tab", name="Tables").click()
    expect(page.get_by_role("article")).to_contain_text("nobody scores")
    expect(page.get_by_role("article").get_by_role("listitem")).to_have_text([re.compile("^Player")] * 2)
    assert_usable(page)


def test_looking_at_ones_table_is_showing_up(new_page, visitor):
    event, table, players, game = table_of_two(visitor)
    [first] = event.game(table)["to_act"]
    page, accepts = new_page(players[1 - first]), []
    page.on("request", lambda sent: sent.url.endswith("/accept") and accepts.append(sent))
    # A headless browser never hides a tab.
    page.add_init_script("Object.defineProperty(document, 'hidden', {value: true, writable: true})")
    open_game(page, game)
    assert accepts == []

    page.evaluate("document.hidden = false; document.dispatchEvent(new Event('visibilitychange'))")
    eventually(lambda: event.game(table)["seats"][1 - first]["present"])
    event.command("end_and_score", game=table["game"])

    expect(page.locator(".game-banner")).to_contain_text(f"{table['names'][1 - first]} wins. A walkover")
    assert_usable(page)


def test_a_correction_shows_on_the_games_page_and_swapping_back_restores_the_forfeit(new_page, visitor):
    event, table, players, game = table_of_two(visitor)
    [first] = event.game(table)["to_act"]
    came, absent = table["names"][1 - first], table["names"][first]
    banner = open_game(new_page(players[1 - first]), game).locator(".game-banner")
    eventually(lambda: event.game(table)["seats"][1 - first]["present"])
    event.command("end_and_score", game=table["game"])
    event.finished()
    before = points(event)
    console = new_page(event.organiser, phone=True)
    console.goto(address(event.path))
    console.get_by_role("tab", name="Tables").click()

    dialog = step_in(console)
    forfeit = dialog.get_by_label(f"Forfeit: {absent}")
    expect(forfeit).to_be_checked()
    dialog.get_by_label(f"Place: {absent}").fill("1")
    dialog.get_by_label(f"Place: {came}").fill("2")
    dialog.get_by_label(f"Score: {absent}").fill("5")
    button(dialog, "Confirm").click()
    expect(dialog.get_by_role("alert")).to_contain_text(
        f"{absent} has a forfeit, so must place behind {came}"
    )
    forfeit.uncheck()
    button(dialog, "Confirm").click()
    expect(dialog.get_by_role("alert")).to_contain_text(f"{absent} scores less than {came}")
    assert_usable(console)
    dialog.get_by_label("Keep these places despite the scores").check()
    confirm(console)

    expect(banner).to_contain_text(f"{absent} wins. The organiser has corrected this result.")
    expect(console.get_by_role("article")).to_contain_text("corrected this result")
    assert_usable(banner.page)
    assert points(event)[absent] > 0

    step_in(console)
    expect(forfeit).not_to_be_checked()
    dialog.get_by_label(f"Place: {absent}").fill("2")
    expect(forfeit).to_be_checked()
    button(dialog, "Fill in the game\u2019s own result").click()
    assert_usable(console)
    confirm(console)

    expect(banner).to_contain_text(f"{came} wins. A walkover")
    expect(console.get_by_role("article")).to_contain_text(f"{absent}did not come")
    assert points(event) == before


def test_a_private_game_is_in_a_rating_history_only_for_its_players(new_page, visitor):
    anna, ben = visitor("Anna"), visitor("Ben")
    game = rated_win(anna, ben, private=True)
    hers, strangers = new_page(anna), new_page(phone=True)
    for page in hers, strangers:
        page.goto(f"/players/{anna.id}")

    expect(hers.get_by_role("table").get_by_role("link")).to_have_attribute("href", address(game))
    expect(strangers.locator(".rating-now")).to_have_text(hers.locator(".rating-now").inner_text())
    expect(strangers.get_by_text("Private games count for the rating")).to_be_visible()
    expect(strangers.get_by_role("table")).to_have_count(0)
    assert_usable(strangers)


def test_no_vote_to_end_is_offered_beside_a_tournaments_bot(new_page, visitor):
    event = Event(visitor("Olive")).with_players(1).with_bots(1).start()
    [table], [player] = event.tables(), event.players.values()
    page = open_game(new_page(player), f"/v1/games/{table['game']}")

    page.get_by_role("tab", name="Players").click()

    expect(page.get_by_text("cannot be ended by a vote")).to_be_visible()
    expect(button(page, "Propose to end the game")).to_have_count(0)
