"""Tournaments and ratings, by clicking."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from roundhouse_proto.tournaments.v1.tournament_pb2 import Command
from tests.support.tournaments.events import QUICK, Event, accepted, play_enough
from tests.support.waiting import eventually
from tests.support.web.directing import GIVEN_IN_THE_CONVENTION, GIVEN_IN_THE_LEAGUE, kinds_given
from tests.support.web.forms import token_of
from tests.support.web.screens import address, assert_usable
from tests.support.web.tournament_page import confirm, press, step_in, tab

HOSTILE = "<img src=x onerror=alert(1)><b>Ben</b>"


def test_a_tournament_from_its_creation_to_its_standings_and_ratings(new_page, visitor):
    olive, anna, ben = new_page(), new_page(phone=True), new_page(dark=True)
    olive.goto("/tournaments")
    press(olive, "Organise a tournament", "link")
    olive.get_by_label("Name of the tournament").fill("<i>Prairie</i> Open")
    olive.get_by_label("Your name").fill("Olive")
    olive.get_by_role("combobox", name="Rounds").select_option("1")
    olive.get_by_label("Players at a table").select_option("2")
    olive.get_by_label("Place 1").fill("7")
    press(olive, "Move up: Head to head")
    olive.get_by_role("checkbox", name="Check-in").check()
    olive.get_by_role("checkbox", name="Rated").check()
    assert_usable(olive)
    press(olive, "Create the tournament")
    expect(olive.get_by_role("heading", level=1)).to_have_text("<i>Prairie</i> Open")

    press(olive, "Invite")
    anna.goto(olive.get_by_label("Link to the tournament").input_value())
    press(olive, "Close")
    anna.get_by_label("Your name").fill("Anna")
    press(anna, "Enter")
    press(anna, "Check in")
    press(olive, "Add entrants")
    olive.get_by_role("textbox", name="Names").fill(HOSTILE)
    press(olive, "Add")
    ben.goto(olive.get_by_label("Personal links").input_value().split("\t")[1])
    press(olive, "Close")
    press(ben, f"Play as {HOSTILE}")
    press(ben, "Check in")
    expect(ben).not_to_have_url(re.compile("#"))
    expect(anna.get_by_role("tabpanel")).to_contain_text(HOSTILE)
    expect(olive.get_by_text("Ready to be seated: 2 of 2.")).to_be_visible()
    press(olive, "Start the tournament")
    confirm(olive)

    expect(anna.get_by_role("link", name="Go to your table")).to_have_attribute("href", re.compile("-1-1$"))
    expect(anna.get_by_role("article", name="Table 1")).to_contain_text("to move")
    assert_usable(anna)
    # Only a game that both have played in is rated.
    players = [visitor(None), visitor(None)]
    for player, page in zip(players, (anna, ben), strict=True):
        player.headers["Authorization"] = f"Bearer {token_of(page)}"
    play_enough("/v1" + anna.get_by_role("link", name="Go to your table").get_attribute("href"), players)
    press(ben, "Withdraw")
    press(ben.get_by_role("dialog"), "Withdraw")

    for page in (olive, anna, ben):
        expect(page.get_by_role("region", name="Winner")).to_have_text("WinnerAnna")
    rows = anna.get_by_role("row")
    expect(rows.first).to_contain_text("pointsHead to headShare of winner")
    expect(rows.nth(1).get_by_role("cell").nth(1)).to_have_text("7")
    expect(rows.nth(2)).to_contain_text(f"{HOSTILE} Withdrawn")
    assert_usable(anna)
    assert_usable(ben)
    with olive.expect_download() as download:
        press(olive, "Download as CSV", "link")
    assert Path(download.value.path()).read_text().splitlines()[1].startswith('1,"Anna",7,')
    expect(tab(ben, "News")).to_contain_text("Round 1, table 1 is won by Anna.")

    # A game is rated a little after its result, and these pages read once.
    links = (each.get_attribute("href") for each in rows.get_by_role("link").all())
    reader, players = visitor(None), [link.split("/")[-1] for link in links]
    assert len(players) == 2
    eventually(lambda: all(reader.get(f"/v1/ratings/1882/{id}").json().get("games") for id in players))
    press(anna.get_by_role("table"), "Anna", "link")
    expect(anna.get_by_role("img", name=re.compile(r"game by game, from 0\.0 to [1-9]"))).to_be_visible()
    assert_usable(anna)
    anna.goto("/ratings")
    expect(anna.get_by_role("row").filter(has_text="Anna You")).to_have_count(1)
    expect(anna.get_by_role("table")).to_contain_text(HOSTILE)
    assert_usable(anna)


def test_every_kind_of_command_has_a_control(new_page, visitor):
    organiser = visitor("Olive")
    event = Event(organiser, clock={"live": {"bank_seconds": 3600}}, round_seconds=7200).with_players(3)
    page = new_page(organiser, phone=True)
    page.goto(address(event.path))
    press(page, "Start the tournament")
    confirm(page)
    [table] = event.tables()
    eventually(lambda: event.game(table)["to_act"])
    before = event.game(table)

    dialog = step_in(page, "Move for a player")
    bid = dialog.get_by_role("option", name=re.compile("^Bid")).last.get_attribute("value")
    dialog.get_by_role("combobox", name="Move").select_option(bid)
    dialog.get_by_label("Amount").fill("300")
    assert_usable(page)
    confirm(page, "Phoned <b>in</b>")
    eventually(lambda: event.game(table)["to_act"] not in ([], before["to_act"]))
    expect(step_in(page, "Rewind").get_by_role("option")).to_have_text([re.compile(r"\$300")])
    confirm(page)
    eventually(lambda: event.game(table)["state"] == before["state"])
    step_in(page, "Pause the table")
    confirm(page)
    expect(page.get_by_role("article")).to_contain_text("Paused")
    dialog = step_in(page, "Add time")
    dialog.get_by_label("Whose clock").select_option(label=table["names"][1])
    dialog.get_by_role("spinbutton").fill("2")
    dialog.get_by_label("Unit").select_option("hours")
    confirm(page)
    eventually(lambda: max(event.game(table)["clocks"]["seconds_left"]) > 7200)
    assert [left > 7200 for left in event.game(table)["clocks"]["seconds_left"]] == [False, True, False]
    step_in(page, "Resume the table")
    confirm(page)
    expect(page.get_by_role("article")).not_to_contain_text("Paused")
    for action in ("Put off the deadline", "Pause the tournament", "Resume the tournament"):
        press(page, action)
        confirm(page)

    entrants = tab(page, "Entrants")
    press(page, "Manage Player 0")
    page.get_by_role("button", name="Substitute").click()
    page.get_by_role("textbox", name="Username").fill("nobody-at-all")
    press(page, "Confirm")
    expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_label("Random bot").check()
    confirm(page)
    press(page, "Manage Player 1")
    page.get_by_role("button", name="Remove").click()
    confirm(page)
    expect(entrants.get_by_role("listitem").nth(1)).to_contain_text("Withdrawn")

    tab(page, "Tables")
    step_in(page, "End and score")
    confirm(page)
    expect(page.get_by_role("article")).to_contain_text("Over")
    dialog = step_in(page)
    dialog.get_by_label("Forfeit: Player 2").uncheck()
    for place, name in enumerate(["Player 2", "Player 0", "Player 1"], 1):
        dialog.get_by_label(f"Place: {name}").fill(str(place))
    dialog.get_by_label("Score: Player 2").fill("1882")
    confirm(page)
    expect(page.get_by_role("region", name="Winner")).to_have_text("WinnerPlayer 2")

    trail = tab(page, "Audit trail")
    for told in ("Phoned <b>in</b>", "2 hours", "Player 0 gives way to random bot", "1. Player 2 ($1,882)"):
        expect(trail).to_contain_text(told)
    expect(trail).to_contain_text("Forfeit: Player 1")
    assert_usable(page)
    given = kinds_given(event) | GIVEN_IN_THE_CONVENTION | GIVEN_IN_THE_LEAGUE
    assert given == {field.name for field in Command.DESCRIPTOR.oneofs_by_name["kind"].fields}


@pytest.mark.parametrize("size", [500, pytest.param(10_000, marks=pytest.mark.long)])
def test_a_large_field_is_paged_and_searched(new_page, visitor, size):
    organiser, anna = visitor("Olive"), visitor("Anna")
    event = Event(organiser)
    for left in range(size - 3, 0, -500):
        event.with_bots(min(left, 500))
    console = new_page(organiser)
    console.goto(address(event.path))
    press(console, "Add entrants")
    console.get_by_label("Standard bot").check()
    console.get_by_label("How many").fill("2")
    press(console, "Add")
    expect(console.get_by_text(f"Ready to be seated: {size - 1:,} of")).to_be_visible()
    accepted(anna.post(f"{event.path}/enter"))
    page = new_page(anna)
    page.goto(address(event.path))
    lines = page.get_by_role("tabpanel").get_by_role("listitem")

    expect(page.get_by_role("region", name="Your part")).to_contain_text("You are in.")
    expect(lines).to_have_count(50)
    press(page, "Next")
    expect(lines.first).to_have_text("random bot e51")
    page.get_by_label("Page", exact=True).select_option(label=str(size // 50))
    expect(lines.last).to_contain_text("Anna")
    page.get_by_label("Find an entrant").fill("ann")
    press(page, "Search")
    expect(lines).to_have_text(["Anna You"])


@pytest.mark.long
def test_an_anonymous_visitor_finds_a_table_among_many_but_may_not_watch_a_shared_set_up(page, visitor):
    event = Event(visitor("Olive"), table_size=2, same_set_up=True)
    event.add(*({"guest": f"Guest {number:02}"} for number in range(26)))
    [wanted] = [table for table in event.start().tables() if "Guest 17" in table["names"]]
    page.goto(address(event.path))
    tables = page.get_by_role("article")

    expect(tables).to_have_count(12)
    press(page, "Next")
    expect(tables.get_by_role("heading")).to_have_text(["Table 13"])
    page.get_by_label("Find an entrant").fill("guest 17")
    press(page, "Search")

    expect(tables.get_by_role("listitem")).to_have_text(wanted["names"])
    expect(tables).to_contain_text("Closed to outsiders")
    expect(tables.get_by_role("link")).to_have_count(0)


def test_an_anonymous_visitor_reads_the_options_in_the_regulations(page, visitor):
    event = Event(visitor("Olga"), **QUICK)
    page.goto(address(event.path))
    page.get_by_role("tab", name="Regulations").click()
    expect(page.get_by_role("tabpanel")).to_contain_text(re.compile("MapReady-made.*Last round1Organiser"))


def test_a_personal_link_leaves_the_address_before_it_is_used(page, visitor):
    event, ben = Event(visitor("Olga")), visitor("Ben")
    page.goto(address(event.path))
    expect(page.get_by_role("heading", level=1)).to_have_text("Prairie Open")
    page.goto(f"{address(event.path)}#guest={ben.token}")
    expect(page.get_by_role("button", name="Play as Ben")).to_be_visible()
    expect(page).not_to_have_url(re.compile(re.escape(ben.token)))


def test_the_table_size_keeps_to_the_titles_limits(page):
    page.goto("/tournaments/new")
    size = page.get_by_label("Players at a table")
    size.select_option("6")
    page.get_by_role("radio", name="Civilization").check()
    expect(size.get_by_role("option")).to_have_text(["2", "3", "4", "5"])
    expect(size).to_have_value("5")
