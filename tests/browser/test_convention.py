"""A convention from its creation to its printed cross-table. The organiser uses nothing but the page."""

import re
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

import pytest
from playwright.sync_api import expect

import roundhouse
from roundhouse.client import Client
from tests.support.tournaments.events import Event, accepted
from tests.support.waiting import eventually
from tests.support.web.directing import (
    GIVEN_IN_THE_CONVENTION,
    correct,
    draft,
    exchanged,
    expect_seating,
    give,
    kinds_given,
    manage,
    seating,
)
from tests.support.web.printing import open_printout, printed
from tests.support.web.screens import address, assert_usable
from tests.support.web.tournament_page import confirm, press, tab

NAMES = ["Anna", "Ben", "Cleo", "Dora", "Emil", "Finn", "Gita", "Hugo", "Inês", "João", "Kofi", "Lena"]
TITLES = {"Round 1": "1882", "Round 2": "1889", "Round 3": "1830", "Semifinals": "1882", "Final": "1889"}
ROUNDS = list(TITLES)
PLACE_POINTS = [5, 3, 2, 1]


class Convention(Event):
    """Created in the organiser's page. The API serves only the players, and the test's own reading."""

    def __init__(self, page, organiser):
        self.page, self.organiser, self.players = page, organiser, {}
        page.goto("/tournaments/new")
        page.get_by_label("Name of the tournament").fill("Prairie Con")
        page.get_by_role("radio", name="Convention").check()
        page.get_by_role("combobox", name=re.compile("^Semifinals")).first.select_option("2")
        for name, title in TITLES.items():
            page.get_by_role("group", name=name, exact=True).get_by_role("combobox").first.select_option(
                title
            )
        press(page, "Create the tournament")
        expect(page.get_by_role("heading", level=1)).to_have_text("Prairie Con")
        self.path = "/v1/tournaments/" + page.url.split("/")[-1]

    def begin(self, name, lineups):
        """Start the draft, whose tables must then open as they were shown."""
        expect_seating(self.page, name, lineups)
        titles = draft(self.page).get_by_role("button", name="change the title")
        expect(titles).to_contain_text([TITLES[name]] * len(lineups))
        give(self.page, "Start the round")
        tables = self.tables(ROUNDS.index(name) + 1)
        assert [table["names"] for table in tables] == lineups
        assert {self.game(table)["title"] for table in tables} == {TITLES[name]}
        return tables

    def outcomes(self, name):
        """For each table, each name's place and score, the winner's first."""
        tables = self.tables(ROUNDS.index(name) + 1)
        seats = (zip(table["names"], table["outcome"]["seats"], strict=True) for table in tables)
        return [dict(sorted(table, key=lambda seat: seat[1]["place"])) for table in seats]


def table_name(round_name, number):
    return f"{round_name}, table {number}"


def pause(page):
    return page.get_by_role("region", name="Pause for disputes")


def called_by_the_organiser(event, name, tables):
    """The organiser ends each table and enters its result, in which earlier names do better."""
    page = event.page
    tab(page, "Tables")
    for table in tables:
        event.come(table)
        card = page.get_by_role("tabpanel").get_by_role("article").filter(has_text=table["names"][0])
        press(card.filter(has_text="In play"), "Step in")
        page.get_by_role("button", name="End and score").click()
        confirm(page)
    for table in tables:
        scores = {each: 2000 - 100 * NAMES.index(each) for each in sorted(table["names"])}
        correct(page, table_name(name, table["number"]), scores)


def played_by_bots(event, name, tables):
    def play(game, entrant):
        player = event.players[entrant]
        with Client(str(player.base_url), token=player.token) as client:
            client.seat_bot(game, roundhouse.bot("standard", seed=1))

    seats = [(table["game"], entrant) for table in tables for entrant in table["entrants"]]
    with ThreadPoolExecutor(len(seats)) as pool:
        list(pool.map(play, *zip(*seats, strict=True)))


def heat_points(event):
    """Each name's points in the three heats. Those who tie share their places' points."""
    points = {name: [] for name in NAMES}
    for table in (table for name in ROUNDS[:3] for table in event.outcomes(name)):
        places = [seat["place"] for seat in table.values()]
        for name, seat in table.items():
            points[name].append(mean(PLACE_POINTS[seat["place"] - 1 :][: places.count(seat["place"])]))
    return points


def reversed_result(table):
    """The same players in the opposite order, with scores that differ."""
    return {name: 900 - 100 * index for index, name in enumerate(reversed(table))}


def ranking(event):
    return [line["name"] for line in event.standings()]


def cells(sheet):
    return [row.split("\t") for row in sheet.locator("tbody tr").all_inner_texts()]


def shown(number):
    return f"{round(number, 2):g}"


@pytest.mark.parametrize(
    "finish",
    [
        called_by_the_organiser,
        pytest.param(played_by_bots, marks=[pytest.mark.long, pytest.mark.timeout(1800)]),
    ],
)
def test_a_convention_runs_from_its_heats_to_a_final_with_a_reserve(new_page, visitor, finish):
    olive = visitor("Olive")
    page = new_page(olive)
    event = Convention(page, olive)
    for player in map(visitor, NAMES):
        event.players[accepted(player.post(f"{event.path}/enter"))["id"]] = player
    lena = new_page(player, phone=True)
    lena.goto(address(event.path))
    expect(page.get_by_text("Ready to be seated: 12 of 12.")).to_be_visible()
    give(page, "Start the tournament")

    # Only the organiser sees the first heat's pairings, swaps two players, and prints them.
    drawn = seating(page, "Round 1")
    assert sorted(name for table in drawn for name in table) == NAMES
    expect(lena.get_by_role("region", name="Your part")).to_contain_text("is checking the pairings")
    expect(lena.get_by_role("article")).to_have_count(0)
    one, other = drawn[0][1], drawn[2][3]
    press(draft(page), one)
    press(draft(page), other)
    lineups = exchanged(drawn, one, other)
    expect_seating(page, "Round 1", lineups)
    assert_usable(page)
    open_printout(page, "pairings")
    by_table, by_name = (page.get_by_role("region", name=part) for part in ("by table", "Find your table"))
    expect(by_table).to_contain_text("Draft: these pairings may still change")
    numbered = list(enumerate(lineups, 1))
    assert cells(by_table) == [[str(number), "1882", *names] for number, names in numbered]
    assert cells(by_name) == sorted(
        [name, str(number), str(seat), "1882"]
        for number, names in numbered
        for seat, name in enumerate(names, 1)
    )
    press(page, "Back to the tournament", "link")

    finish(event, "Round 1", event.begin("Round 1", lineups))
    for name in ROUNDS[1:3]:
        expect(pause(page)).to_contain_text(f"Next: {name}, whose pairings you see first.")
        give(page, "Go on now")
        finish(event, name, event.begin(name, seating(page, name)))

    # After the last heat the leader is penalised, and so misses the semifinals.
    expect(pause(page).get_by_role("timer")).to_have_text(re.compile(r"^(10:00|[5-9]:\d\d)$"))
    give(page, "Put off the deadline")
    expect(pause(page).get_by_role("timer")).to_have_text(re.compile(r"^1[1-4]:\d\d$"))
    assert_usable(page)
    expect(lena.get_by_role("region", name="Your part")).to_contain_text("tell the organiser before")
    heats = heat_points(event)
    points = {name: sum(sorted(each)[1:]) for name, each in heats.items()}
    leader = ranking(event)[0]
    assert points[leader] == max(points.values())
    press(page, "Give a penalty")
    dialog = page.get_by_role("dialog")
    press(dialog, leader)
    expect(dialog).to_contain_text(f"Points now: {shown(points[leader])}.")
    dialog.get_by_label("Points", exact=True).fill("9")
    confirm(page, "Took money from the bank")
    points[leader] -= 9
    give(page, "Go on now")
    seeds = ranking(event)
    assert [points[name] for name in seeds] == sorted(points.values(), reverse=True)
    assert seeds[-1] == leader
    lineups = [[seeds[rank - 1] for rank in ranks] for ranks in ((1, 4, 5, 8), (2, 3, 6, 7))]
    finish(event, "Semifinals", event.begin("Semifinals", lineups))

    # A dispute over the first semifinal is settled in the pause, and the final's draft follows it.
    expect(pause(page)).to_contain_text("Next: Final")
    give(page, "Pause the tournament")
    expect(pause(page)).to_contain_text("Nothing goes on until you resume")
    first, second = event.outcomes("Semifinals")
    settled = reversed_result(first)
    correct(page, table_name("Semifinals", 1), settled, "The sheet was read upside down")
    give(page, "Resume the tournament")
    give(page, "Go on now")
    places = {name: place for place, name in enumerate(settled, 1)}
    places |= {name: seat["place"] for name, seat in second.items()}
    qualifiers = sorted(places, key=lambda name: (places[name], seeds.index(name)))
    finalists, reserve = qualifiers[:4], qualifiers[4]
    [final] = event.begin("Final", [finalists])

    # A finalist drops out, and the next qualifier takes the seat.
    leaver = finalists[1]
    manage(page, leaver, "Call a reserve")
    confirm(page, "Had a train to catch")
    finalists[1] = reserve
    card = tab(page, "Tables").get_by_role("article")
    expect(card.get_by_role("listitem")).to_contain_text(finalists)
    [final] = event.tables(5)
    seated = [event.players[entrant].id for entrant in final["entrants"]]
    eventually(lambda: [seat["player"] for seat in event.game(final)["seats"]] == seated)
    finish(event, "Final", [final])
    expect(pause(page)).to_contain_text("Next: the tournament ends.")
    give(page, "Go on now")

    [result] = event.outcomes("Final")
    order = sorted(result, key=lambda name: (result[name]["place"], seeds.index(name)))
    expect(lena.get_by_role("region", name="Winner")).to_have_text(f"Winner{order[0]}")
    news = tab(lena, "News")
    expect(news).to_contain_text(re.compile(f"{reserve}[^.]* seat"))
    trail = tab(lena, "Audit trail")
    for told in (
        f"Swap two players Round 1 · {one} and {other}",
        f"Give a penalty {leader} · Points: \N{MINUS SIGN}9",
        f"Semifinals, table 1 · 1. {next(iter(settled))} ($900)",
        f"{leaver} gives way to {reserve}",
    ):
        expect(trail).to_contain_text(told)
    assert kinds_given(event) >= GIVEN_IN_THE_CONVENTION

    tab(page, "Cross-table")
    open_printout(page, "cross-table")
    rows = page.locator("tbody tr")
    ranked = ranking(event)
    assert ranked[:4] == order
    assert ranked[8:] == seeds[8:]
    expect(rows.get_by_role("rowheader")).to_contain_text(ranked)
    for name, row in zip(ranked, rows.all(), strict=True):
        total, *games = row.locator("b").all_inner_texts()
        assert total == shown(points[name])
        assert [re.search(r"[\d.]+", game)[0] for game in games[:3]] == [shown(each) for each in heats[name]]
        assert row.locator("s").all_inner_texts() == [shown(min(heats[name]))]
        later = [places.get(name), name in result and result[name]["place"]]
        assert games[3:] == [f"#{place}" for place in later if place]
    [sheet] = printed(page)
    assert sorted(NAMES, key=sheet.index) == ranked
