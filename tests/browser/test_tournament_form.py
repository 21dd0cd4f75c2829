"""The form that sets a tournament's regulations, and amends them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.tournaments.events import QUICK, Event
from tests.support.web.screens import address, assert_usable
from tests.support.web.tournament_page import press, tab

# Values that the form would not offer by itself.
UNUSUAL = {
    "heats": {
        "format": "heats",
        "rounds": 2,
        "table_size": 3,
        "semifinals": 2,
        "best_results": 1,
        "place_points": [9.5, 4],
        "tie_breaks": ["head_to_head", "wins"],
        "titles": [QUICK, {"title": "1830"}, {"title": "1889"}, QUICK],
        "clock": {"live": {"bank_seconds": 45}},
        "dispute_seconds": 20,
        "round_seconds": 5430,
        "starts_at": "2090-05-01T19:00:30+02:00",
    },
    "groups": QUICK
    | {
        "format": "groups",
        "group_size": 9,
        "divisions": ["Gold, first", "Iron"],
        "relegate": 3,
        "scoring": "share_of_winner",
        "clock": {
            "correspondence": {
                "hours_per_move": 30,
                "nightly_pause": {"start": "23:15", "end": "06:00", "time_zone": "Etc/GMT+5"},
            }
        },
    },
}


def test_a_convention_is_set_up_from_its_starting_point_and_explained(new_page, visitor):
    page = new_page(visitor("Olive"), phone=True)
    page.goto("/tournaments/new")
    page.get_by_label("Name of the tournament").fill("Prairie Con")
    page.get_by_role("radio", name="Convention").check()
    page.get_by_role("combobox", name=re.compile("^Round 2")).select_option("1830")
    final = page.get_by_role("group", name="Final", exact=True)
    final.get_by_role("combobox").select_option("civilization")
    final.get_by_text("Options").click()
    final.get_by_label("Last round").fill("9")
    assert_usable(page)
    press(page, "Create the tournament")

    expect(page.get_by_text("1882, 1830, and Civilization · Heats and a final")).to_be_visible()
    about = tab(page, "Regulations")
    for told in (
        re.compile("Round 21830.*Semifinals1882.*Final[^·]*Civilization[^·]* · Last round: 9Organiser"),
        "The best 16 play semifinals at 4 tables.",
        "the next qualifier takes the seat",
        "best 2 results count.",
        "up to 10 minutes to raise a dispute",
        "The organiser sees the pairings first",
    ):
        expect(about).to_contain_text(told)


@pytest.mark.parametrize("kind", ["heats", pytest.param("groups", marks=pytest.mark.long)])
def test_an_amendment_changes_only_what_was_edited(new_page, visitor, kind):
    event = Event(visitor("Olive"), **UNUSUAL[kind])
    before = event.summary()["regulations"]
    page = new_page(event.organiser)
    page.goto(address(event.path))

    press(page, "Edit the regulations", "link")
    page.get_by_label("Name of the tournament").fill("Prairie Cup")
    press(page, "Save the regulations")

    expect(page.get_by_role("heading", level=1)).to_have_text("Prairie Cup")
    assert event.summary()["regulations"] == before | {"name": "Prairie Cup"}


def test_the_form_shows_a_refusal_and_keeps_what_was_typed(new_page, visitor):
    event = Event(visitor("Olive"), format="groups")
    page = new_page(event.organiser, locale="pt-PT")
    page.goto(f"{address(event.path)}/edit")
    divisions = page.get_by_label("Divisões, a começar pela mais alta")

    divisions.fill("Ouro\nOuro")
    press(page, "Guardar o regulamento")

    expect(page.get_by_role("alert")).to_contain_text("nomes diferentes")
    expect(divisions).to_have_value("Ouro\nOuro")
    assert event.summary()["regulations"]["divisions"] == []
