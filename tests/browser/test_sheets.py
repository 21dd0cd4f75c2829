"""A sheet of entrants, guests' links and their names, by clicking."""

import re

from playwright.sync_api import expect

from tests.support.tournaments.events import Event
from tests.support.web.screens import address, assert_usable
from tests.support.web.sheets import download_links, give_sheet
from tests.support.web.tournament_page import press

SHEET = "Name;Tier\nŁukasz Żółć;A\n=Ben;B\nWaitlist;\nCleo;B\nTotal;3\n".encode("cp1250")


def test_an_organiser_settles_a_sheets_doubts_and_looks_after_its_guests(new_page, visitor):
    event, stranger = Event(visitor("Olive")), visitor(None)
    page = new_page(event.organiser, phone=True)
    page.goto(address(event.path))

    def holders(rows):
        tokens = (row["link"].partition("#guest=")[2] for row in rows)
        answers = (stranger.get("/v1/players/me", headers={"Authorization": f"Bearer {t}"}) for t in tokens)
        return [answer.json().get("name") for answer in answers]

    dialog = give_sheet(page, SHEET)
    expect(dialog).to_contain_text("Questions to answer first: 2.")
    expect(dialog.get_by_role("button", name="Add", exact=True)).to_be_disabled()
    dialog.get_by_text("Columns: Name").click()
    dialog.get_by_role("combobox", name="Tier").select_option("division")
    dialog.get_by_label("Łukasz, Żółć (cp1250)").check()
    dialog.get_by_label("Leave out").check()
    left_out = dialog.get_by_role("list", name="Left out").get_by_role("listitem")
    expect(left_out).to_contain_text(["Waitlist", "Cleo", "Total"])
    assert_usable(page)
    press(dialog, "Add")
    first = download_links(page)
    assert [(row["name"], row["division"]) for row in first] == [("Łukasz Żółć", "A"), ("'=Ben", "B")]
    assert holders(first) == ["Łukasz Żółć", "=Ben"]

    press(page, "Manage =Ben")
    page.get_by_role("button", name=re.compile("^Rename")).click()
    dialog.get_by_role("textbox").fill("Ben")
    press(dialog, "Confirm")
    expect(page.get_by_role("button", name="Manage Ben")).to_be_visible()

    expect(give_sheet(page, "Name,,\nBen,,\nDev,,\nDev,,")).to_contain_text("1 to enter, 1 left out.")
    expect(dialog).to_contain_text("Entered already: 1")
    press(dialog, "Close")

    press(page, "New links for guests")
    press(dialog, "Replace all links")
    assert holders(download_links(page)) == ["Łukasz Żółć", "Ben"]
    assert holders(first) == [None, None]
