"""A tournament's groups and cross-table, and its pairings as Chromium prints them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.tournaments.events import Event
from tests.support.web.printing import await_printout, open_printout, printed
from tests.support.web.screens import address, assert_usable
from tests.support.web.tournament_page import press, tab

LONG = "Wolfeschlegelsteinhausenbergerdorff"
NAMES = ["Zoë", "Émile", "<b>Ben</b>", "Дмитрий", LONG, "adam"]


def settle(event, table):
    """The earlier an entrant entered, the better they do: $4,000 for the first, then $1,000 less each."""
    order = sorted(table["entrants"], key=lambda entrant: int(entrant.removeprefix("e")))
    result = [
        {"seat": table["entrants"].index(entrant), "place": place + 1, "score": 4000 - 1000 * place}
        for place, entrant in enumerate(order)
    ]
    event.command("end_and_score", game=table["game"])
    event.command("correct_result", game=table["game"], result=result, reinstated=list(range(len(order))))


@pytest.mark.parametrize("size", [200, pytest.param(2400, marks=pytest.mark.long)])
def test_a_draft_is_printed_whole_for_the_organiser_alone(new_page, visitor, size):
    organiser = visitor("Olive")
    event = Event(organiser, review_pairings=True)
    event.add(*({"guest": name} for name in NAMES))
    for left in range(size - len(NAMES), 0, -500):
        event.with_bots(min(left, 500))
    event.start()
    printout = f"{address(event.path)}/print?round=1"
    stranger, page = new_page(), new_page(organiser, dark=True)

    stranger.goto(printout)
    expect(stranger.get_by_text("Nothing has been paired yet.")).to_be_visible()
    page.goto(printout)
    await_printout(page)
    names = page.get_by_role("region", name="Find your table").locator("tbody th").all_inner_texts()
    assert len(names) == size
    assert [name for name in names if name in NAMES] == [
        "<b>Ben</b>",
        "adam",
        "Émile",
        LONG,
        "Zoë",
        "Дмитрий",
    ]
    page.emulate_media(media="print")
    expect(page.get_by_role("table").first).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("html")).to_have_css("color-scheme", "light")

    for paper in ("A4", "Letter"):
        pages = printed(page, paper)
        by_table = [text for text in pages if "Pairings by table" in text]
        by_name = [text for text in pages if "Find your table" in text]
        assert len(by_table) > 1
        assert by_table + by_name == pages
        assert all("Prairie Open" in text and "DRAFT" in text for text in pages)
        assert all("Seat 4" in text for text in by_table)
        assert not any(word in text for text in pages for word in ("Tournaments", "Back to", "Print"))
        numbers = re.findall(r"^ *(\d+) +1882", "".join(by_table), re.MULTILINE)
        assert numbers == [str(number + 1) for number in range(size // 4)]
        assert len(re.findall(r"\d+ +[1-4] +1882", "".join(by_name))) == size
        assert all(name in "".join(by_name) for name in NAMES)


def test_a_group_is_shown_with_its_schedule_its_results_and_who_moves(new_page, visitor):
    organiser = visitor("Olive")
    event = Event(
        organiser,
        format="groups",
        rounds=2,
        table_size=2,
        group_size=3,
        scoring="share_of_winner",
        best_results=1,
        divisions=["Gold", "Silver"],
        promote=1,
        relegate=1,
    )
    event.add(*({"guest": name, "division": "Gold" if at < 3 else "Silver"} for at, name in enumerate(NAMES)))
    [gone] = event.add({"guest": "Gone", "division": "Gold"})
    event.command("remove", entrant=gone["entrant"]["id"])
    page = new_page(organiser, phone=True)
    page.goto(address(event.path))
    groups = tab(page, "Groups")
    expect(groups).to_contain_text("A forecast")
    expect(groups.get_by_text("Every pair meets once, and everybody has each seat once.")).to_have_count(2)

    event.start()
    expect(groups).not_to_contain_text("A forecast")
    cards = tab(page, "Tables").get_by_role("article")
    page.get_by_role("combobox", name="Division").select_option("Silver")
    expect(cards.filter(has_text="1882 · Silver · Group 2")).to_have_count(3)
    expect(cards).to_have_count(3)

    standings = tab(page, "Standings")
    for table in event.tables(1) + event.tables(2):
        settle(event, table)
    event.command("penalise", reason="Late", entrant="e2", points=5)
    expect(standings.locator("tbody th")).to_have_text(
        [
            "Gold · Group 1",
            "Zoë",
            "Émile Penalty: \N{MINUS SIGN}5",
            "<b>Ben</b> ▼ Goes down",
            "Silver · Group 2",
            "Дмитрий ▲ Goes up",
            LONG,
            "adam",
            "In no group",
            "Gone Withdrawn",
        ]
    )
    expect(standings.get_by_role("row", name="Émile").locator("s")).to_have_text("75")
    page.get_by_role("combobox", name="Group").select_option(label="Gold · Group 1")
    expect(standings.locator("tbody tr")).to_have_count(4)
    assert_usable(page)

    games = tab(page, "Cross-table").get_by_role("row", name="Émile").get_by_role("link")
    expect(games).to_have_count(2)
    assert {" ".join(text.split()) for text in games.all_text_contents()} == {
        "100 #1 $4,000",
        "(75) does not count #2 $3,000",
    }
    assert_usable(page)
    open_printout(page, "cross-table")
    assert_usable(page)
    [text] = printed(page)
    assert "Gone" not in text
    assert re.search(
        r"Cross-table · Gold · Group 1.*Zoë.*Cross-table · Silver · Group 2.*adam", text, re.DOTALL
    )
    press(page, "Back to the tournament", "link")
    expect(page.get_by_role("region", name="Winner")).to_contain_text("Zoë")
