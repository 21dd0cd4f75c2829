"""Clicks through the organiser's review of a draft, and the pause for disputes."""

import re

from playwright.sync_api import expect

from tests.support.web.tournament_page import confirm, press, tab

# Three browser tests give every kind of command between them. The rest are those of test_tournaments.py.
GIVEN_IN_THE_CONVENTION = {"swap", "start_round", "end_disputes", "penalise", "call_reserve"}
GIVEN_IN_THE_LEAGUE = {"amend", "delete", "set_division", "divide_by_rating", "reseat", "set_title", "redraw"}


def kinds_given(event):
    trail = event.organiser.read(f"{event.path}/commands")["commands"]
    return {kind for entry in trail for kind in entry["command"]} - {"reason"}


def draft(page, round_name=None):
    review = page.get_by_role("region", name="Pairings to review")
    return review.get_by_role("region", name=round_name, exact=True) if round_name else review


def seating(page, round_name):
    """The names at each table that the draft shows for this round."""
    tables = draft(page, round_name).get_by_role("article")
    expect(tables.first).to_be_visible()
    return [table.get_by_role("listitem").all_inner_texts() for table in tables.all()]


def expect_seating(page, round_name, tables):
    seats = draft(page, round_name).get_by_role("listitem")
    expect(seats).to_have_text([name for table in tables for name in table])
    assert seating(page, round_name) == tables


def exchanged(tables, one, other):
    return [[{one: other, other: one}.get(name, name) for name in table] for table in tables]


def give(page, action, reason=""):
    press(page, action)
    confirm(page, reason)


def manage(page, name, action):
    tab(page, "Entrants")
    press(page, f"Manage {name}")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name=re.compile(f"^{action}")).click()
    return dialog


def correct(page, table_name, scores, reason=""):
    """Enter a table's result between rounds. `scores` are by name, the winner's first."""
    press(page, "Correct a result")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name=re.compile(rf"^{table_name}\b")).click()
    for place, (name, score) in enumerate(scores.items(), 1):
        dialog.get_by_label(f"Place: {name}").fill(str(place))
        dialog.get_by_label(f"Score: {name}").fill(str(score))
        dialog.get_by_label(f"Forfeit: {name}").uncheck()
    confirm(page, reason)
