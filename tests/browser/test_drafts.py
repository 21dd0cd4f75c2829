"""The organiser prepares the entrants and reviews a draft, by clicking."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.tournaments.events import Event
from tests.support.waiting import eventually
from tests.support.web.directing import (
    GIVEN_IN_THE_LEAGUE,
    correct,
    draft,
    exchanged,
    expect_seating,
    give,
    kinds_given,
    manage,
    seating,
)
from tests.support.web.screens import address, assert_usable
from tests.support.web.tournament_page import confirm, press, tab


def with_guests(event, count):
    event.add(*({"guest": f"Guest {number:02}"} for number in range(1, count + 1)))
    return event


def opened(new_page, event, **screen):
    page = new_page(event.organiser, **screen)
    page.goto(address(event.path))
    return page


def end_round(event, number):
    for table in event.tables(number):
        event.command("end_and_score", game=table["game"])


@pytest.mark.long
def test_a_leagues_divisions_and_draft_are_prepared_on_a_phone(new_page, visitor):
    event = Event(
        visitor("Olive"), format="groups", rounds=4, review_pairings=True, divisions=["Gold", "Iron"]
    )
    page = opened(new_page, with_guests(event, 15), phone=True)
    press(page, "Edit the regulations", "link")
    page.get_by_label("Name of the tournament").fill("Prairie League")
    press(page, "Save the regulations")
    manage(page, "Guest 15", "Delete")
    confirm(page)
    divisions = page.locator(".tournament-division")
    give(page, "Divide by rating")
    expect(divisions).to_have_count(14)
    before = divisions.all_inner_texts()
    assert sorted(before) == ["Gold"] * 7 + ["Iron"] * 7
    for old, new in (("Gold", "Iron"), ("Iron", "Gold")):
        dialog = manage(page, f"Guest {before.index(old) + 1:02}", "Set the division")
        dialog.get_by_role("combobox", name="Division").fill(new)
        confirm(page)
        expect(divisions.nth(before.index(old))).to_have_text(new)
    give(page, "Start the tournament")

    expect(draft(page).get_by_role("article")).to_have_count(14)
    expect(draft(page).get_by_text("Perfectly even")).to_have_count(2)
    drawn = seating(page, "Round 1")
    first = draft(page, "Round 1").get_by_role("article").first
    press(first, drawn[0][0])
    assert_usable(page)
    first.get_by_role("button", name=drawn[0][3]).press("Enter")
    expect(first.get_by_role("listitem")).to_have_text(exchanged(drawn, drawn[0][0], drawn[0][3])[0])
    expect(first.get_by_role("button", name=drawn[0][0])).to_be_focused()
    expect(draft(page).get_by_text("Perfectly even")).to_have_count(1)
    give(page, "Draw again")
    expect(draft(page)).not_to_contain_text("Changed by you")
    expect(page.get_by_role("button", name="Start all tables")).to_be_enabled()
    expect(draft(page).get_by_text("Perfectly even")).to_have_count(2)

    lineups = seating(page, "Round 1")
    mover = next(name for name in lineups[0] if name not in lineups[1])
    press(first, mover)
    press(draft(page), "Move here")
    lineups[0].remove(mover)
    lineups[1].append(mover)
    expect_seating(page, "Round 1", lineups)
    press(draft(page, "Round 1"), "Title for the round")
    page.get_by_role("combobox", name="Title").select_option("1830")
    confirm(page)
    press(first, "1830: change the title")
    page.get_by_role("combobox", name="Title").select_option("civilization")
    page.get_by_label("Choose its options").check()
    page.get_by_label("Last round").fill("7")
    confirm(page)
    expect(first).to_contain_text("Civilization")
    give(page, "Start all tables")

    tables = event.tables()
    assert [table["names"] for table in tables] == lineups
    assert [table["title"] for table in tables] == ["civilization"] + ["1830"] * (len(tables) - 1)
    event.command("end_and_score", game=tables[0]["game"])
    eventually(lambda: event.game(tables[0]).get("result"))
    options = event.organiser.read(f"/v1/games/{tables[0]['game']}/options")
    assert options["civilization"]["round_limit"] == 7
    for way, points in ((None, "5"), ("Give points back", "1.5")):
        dialog = manage(page, mover, "Give a penalty")
        if way:
            dialog.get_by_label(way).check()
        dialog.get_by_label("Points", exact=True).fill(points)
        confirm(page, "Slow play")
    assert {line["name"]: line["penalty"] for line in event.standings() if line["penalty"]} == {mover: 3.5}
    trail = tab(page, "Audit trail")
    for told in (
        "Edit the regulations",
        "Delete Guest 15",
        f"Set the division Guest {before.index('Gold') + 1:02} · Iron",
        f"Move to another table Round 1 · {mover} · to table 2",
        "Choose the title Round 1, table 1 · Civilization",
        f"Give points back {mover} · Points: +1.5",
    ):
        expect(trail).to_contain_text(told)
    assert kinds_given(event) >= GIVEN_IN_THE_LEAGUE


def test_a_round_does_not_start_from_a_draft_that_the_organiser_has_not_seen(new_page, visitor):
    event = with_guests(Event(visitor("Olive"), review_pairings=True), 8).start()
    page = opened(new_page, event)
    drawn = seating(page, "Round 1")
    press(page, "Start the round")
    one, other = (table["entrants"][0] for table in event.organiser.read(f"{event.path}/rounds/1")["tables"])
    event.command("swap", one={"entrant": one}, other={"entrant": other})
    expect(draft(page)).to_contain_text("Changed by you")

    press(page, "Confirm")

    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("changed")
    assert event.summary()["rounds_paired"] == 0
    press(page, "Close")
    expect_seating(page, "Round 1", exchanged(drawn, drawn[0][0], drawn[1][0]))


@pytest.mark.long
def test_a_final_takes_somebody_who_did_not_qualify_and_says_when_it_is_outdated(new_page, visitor):
    event = Event(visitor("Olive"), format="heats", review_pairings=True).with_players(8).start()
    page = opened(new_page, event)
    give(page, "Start the round")
    for table in event.tables():
        event.come(table)
    end_round(event, 1)
    [finalists] = seating(page, "Final")
    others = page.get_by_role("region", name="Not qualified").get_by_role("button")
    expect(others).to_have_count(4)
    outsider = re.search(r"Player \d", others.last.inner_text())[0]

    others.last.click()
    press(draft(page, "Final"), finalists[3])

    expect_seating(page, "Final", [[*finalists[:3], outsider]])
    expect(others.filter(has_text=finalists[3])).to_have_count(1)
    heat = event.tables()[0]["names"]
    correct(page, "Round 1, table 1", {name: 900 - index for index, name in enumerate(heat)})
    expect(draft(page)).to_contain_text("The standings have changed")
    give(page, "Draw again")
    expect_seating(page, "Final", [[line["name"] for line in event.standings()[:4]]])
    expect(draft(page)).not_to_contain_text("The standings have changed")


@pytest.mark.long
def test_players_on_different_pages_of_a_large_draft_are_swapped(new_page, visitor):
    event = with_guests(Event(visitor("Olive"), table_size=2, review_pairings=True), 30).start()
    page = opened(new_page, event)
    drawn = seating(page, "Round 1")
    far = event.organiser.read(f"{event.path}/rounds/1")["tables"][-1]["names"]
    assert len(drawn) == 12

    press(draft(page), drawn[0][0])
    press(draft(page), "Find an entrant")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Find an entrant").fill(far[1])
    press(dialog, "Search")
    press(dialog, far[1])
    expect_seating(page, "Round 1", [far])
    press(draft(page), far[1])

    expect_seating(page, "Round 1", [[far[1], drawn[0][1]]])
    press(page, "Show all tables")
    press(draft(page), "Next")
    expect(draft(page).get_by_role("article", name="Table 15").get_by_role("listitem")).to_have_text(
        [far[0], drawn[0][0]]
    )
