"""A league's season, from its sign-up sheet to the next one, directed through the page."""

import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from playwright.sync_api import expect

import roundhouse
from roundhouse.client import Client
from tests.support.tournaments.events import accepted
from tests.support.tournaments.sheets import forms_export
from tests.support.waiting import eventually
from tests.support.web.screens import assert_usable
from tests.support.web.sheets import import_sheet
from tests.support.web.tournament_page import confirm, press, tab

# Highest first, which is not the order of their names.
DIVISIONS = {
    "Premier": ["Ana", "Bruno", "Chloé", "Dmitri", "Edith", "Farid", "Greta"],
    "Challenger": ["Hugo", "Inês", "Jonas", "Keiko", "Lars", "Marta", "Nuno", "Olga"],
    "Novice": ["Pavel", "Quinn", "Rosa", "Søren", "Tomás", "Ulla", "Viktor", "Wanda"],
}
TITLES = ["1830", "1889", "1882", "1830"]
PENALISED, PENALTY, DROP_OUT = "Chloé", 150, "Jonas"


def the_organiser_ends_the_games(page, tables, players):
    press(page, "End the tournament")
    confirm(page, "The season is out of time")


def bots_play_the_drop_outs_games_out(page, tables, players):
    """tests/integration/tournaments/test_league.py has bots play all 23."""

    def play(game, player):
        with Client(str(player.base_url), token=player.token) as client:
            client.seat_bot(game, roundhouse.bot("standard", seed=1))

    played = [table for table in tables if DROP_OUT in table["names"]]
    seats = [
        (table["game"], players[name]) for table in played for name in table["names"] if name != DROP_OUT
    ]
    with ThreadPoolExecutor(len(seats)) as threads:
        list(threads.map(play, *zip(*seats, strict=True)))
    expect(page.get_by_text("Tables in play: 19", exact=True)).to_be_visible()
    the_organiser_ends_the_games(page, tables, players)


@pytest.mark.parametrize(
    ("finish", "endings"),
    [
        (the_organiser_ends_the_games, {"adjudicated": 23}),
        pytest.param(
            bots_play_the_drop_outs_games_out,
            {"played_out": 4, "adjudicated": 19},
            marks=[pytest.mark.long, pytest.mark.timeout(900)],
        ),
    ],
)
def test_a_league_from_its_sheet_to_the_next_season(new_page, visitor, finish, endings):
    organiser = visitor("Olive")
    page = new_page(organiser)
    path = create_league(page)
    rows = [(name, division) for division, names in DIVISIONS.items() for name in names]
    links = import_sheet(page, forms_export(sorted(rows, key=lambda row: row[0][::-1])))
    players = {name: signed_in(visitor(None), link) for name, link in links.items()}
    assert len(players) == 23

    expect(tab(page, "Groups").get_by_role("listitem")).to_contain_text(
        [
            re.compile("Premier.*7 entrants, 7 tables of 4.*meets twice, and everybody has each seat once"),
            re.compile("Challenger.*8 entrants, 8 tables of 4.*Pairs meet 1 to 2 times"),
            re.compile("Novice.*8 entrants, 8 tables of 4.*Pairs meet 1 to 2 times"),
        ]
    )
    press(page, "Start the tournament")
    confirm(page)
    expect(page.get_by_text("The organiser is reviewing the pairings")).to_be_visible()
    press(page, "Start all tables")
    confirm(page)
    expect(page.get_by_text("Tables in play: 23", exact=True)).to_be_visible()
    tables = eventually(lambda: created_tables(organiser, path))
    assert_even(tables)
    assert {(table["round"], table["title"]) for table in tables} == set(enumerate(TITLES, 1))
    for table in tables:
        game = organiser.read(f"/v1/games/{table['game']}")
        assert (game["title"], game["clock"]["correspondence"]["hours_per_move"]) == (table["title"], 48)
        open_the_game(table, players)

    drop_out(new_page(phone=True), links[DROP_OUT])
    tab(page, "Entrants")
    press(page, f"Manage {PENALISED}")
    page.get_by_role("dialog").get_by_role("button", name="Give a penalty").click()
    page.get_by_role("spinbutton", name="Points").fill(str(PENALTY))
    confirm(page, "Took advice during a game")
    finish(page, tables, players)

    expect(page.get_by_text("Finished", exact=True)).to_be_visible()
    results = [organiser.read(f"/v1/games/{table['game']}")["result"] for table in tables]
    assert Counter(result["ending"] for result in results) == endings
    premier, challenger, novice = ranking(page, points_of(tables, results))
    expect(page.get_by_role("region", name="Winner")).to_contain_text(premier[0])
    # The drop-out takes one of the two places that go down.
    assert challenger.pop() == DROP_OUT
    up, down = challenger[:2] + novice[:2], premier[-2:] + challenger[-1:]

    press(page, "Next season")
    for heading, names in (("Going up", up), ("Going down", down), ("Not entered again", [DROP_OUT])):
        expect(page.get_by_role("region", name=heading).locator("bdi")).to_have_text(names)
    assert_usable(page)
    press(page, "Create the next season")
    expect(page.get_by_role("heading", level=1)).to_have_text("Prairie League 2031")
    expect(page.get_by_text("1830, 1889, and 1882 · Groups · 4 games each · 22 entrants")).to_be_visible()
    entrants = tab(page, "Entrants").get_by_role("listitem")
    expect(entrants).to_have_count(22)
    assert dict(each.locator("bdi").all_text_contents() for each in entrants.all()) == {
        **dict.fromkeys(premier[:-2] + challenger[:2], "Premier"),
        **dict.fromkeys(premier[-2:] + challenger[2:-1] + novice[:2], "Challenger"),
        **dict.fromkeys(challenger[-1:] + novice[2:], "Novice"),
    }
    expect(tab(page, "Regulations")).to_contain_text("Highest first: Premier, Challenger, and Novice.")
    press(page, "Previous season", "link")
    expect(page.get_by_role("heading", level=1)).to_have_text("Prairie League 2030")


def create_league(page):
    """Returns its path in the API."""
    page.goto("/tournaments/new")
    page.get_by_label("Name of the tournament").fill("Prairie League 2030")
    page.get_by_role("radio", name="League season").check()
    page.get_by_label("Divisions, highest first").fill("\n".join(DIVISIONS))
    page.get_by_label("Choose a game for each round").check()
    for number, title in enumerate(TITLES, 1):
        page.get_by_role("combobox", name=f"Round {number}").select_option(title)
    page.get_by_label("Hours for each move").fill("48")
    expect(page.get_by_role("checkbox", name=re.compile("^(Late entry|Same set-up)"))).to_have_count(0)
    press(page, "Create the tournament")
    expect(page.get_by_role("heading", level=1)).to_have_text("Prairie League 2030")
    return "/v1/tournaments/" + page.url.split("/")[-1]


def signed_in(player, link):
    player.token = link.split("#guest=")[1]
    player.headers["Authorization"] = f"Bearer {player.token}"
    return player


def created_tables(reader, path):
    tables = [table for number in range(1, 5) for table in reader.read(f"{path}/rounds/{number}")["tables"]]
    return all(table["created"] for table in tables) and tables


def assert_even(tables):
    """Everybody has each seat once and meets only their own division, as often as the page says."""
    for division, names in DIVISIONS.items():
        own = [table["names"] for table in tables if table["division"] == division]
        seats = sorted((name, seat) for table in own for seat, name in enumerate(table))
        assert seats == [(name, seat) for name in names for seat in range(4)]
        meetings = Counter(pair for table in own for pair in combinations(sorted(table), 2))
        assert {meetings[pair] for pair in combinations(names, 2)} == ({2} if len(names) == 7 else {1, 2})


def open_the_game(table, players):
    """Everybody comes and makes a few moves, after which they are no longer all worth the same."""
    game, rng = f"/v1/games/{table['game']}", random.Random(table["number"] * 4 + table["round"])
    seated = [players[name] for name in table["names"]]
    for player in seated:
        accepted(player.post(f"{game}/accept"))
    turns = []
    while len(turns) < 8 or len(set(turns)) < len(seated):
        turns.append(eventually(lambda: seated[0].read(game)["to_act"])[0])
        player = seated[turns[-1]]
        listed = player.read(f"{game}/moves")
        accepted(player.move(game, rng.choice(listed["moves"])["move"], listed["version"]))


def drop_out(page, link):
    page.goto(link)
    press(page, f"Play as {DROP_OUT}")
    own = page.get_by_role("region", name="Your part")
    expect(own.get_by_role("link")).to_have_count(4)
    press(page, "Withdraw")
    press(page.get_by_role("dialog"), "Withdraw")
    expect(own).to_contain_text("You have withdrawn")


def points_of(tables, results):
    """Each entrant's points, worked out from the games' own scores."""
    points, shares = Counter({PENALISED: -PENALTY}), set()
    for table, result in zip(tables, results, strict=True):
        seats = dict(zip(table["names"], result["seats"], strict=True))
        assert {name for name, seat in seats.items() if seat["forfeited"]} == seats.keys() & {DROP_OUT}
        scores = {name: max(seat["score"], 0) for name, seat in seats.items() if name != DROP_OUT}
        for name, score in scores.items():
            shares.add(share := 100 * score / max(scores.values()))
            points[name] += share
    assert len(shares) > 5, "Equal scores would not tell this scoring from another."
    return points


def ranking(page, points):
    """Each division's names in the order of the standings, which must show these points."""
    groups = tab(page, "Standings").locator("tbody")
    expect(groups.locator("th[scope=rowgroup]")).to_contain_text(list(DIVISIONS))
    expect(groups.get_by_role("row").filter(has_text=PENALISED)).to_contain_text(
        f"Penalty: \N{MINUS SIGN}{PENALTY}"
    )
    # The page may still show the standings before the last result.
    expect(groups.locator("td:nth-of-type(3)")).to_have_text(["4"] * 23)
    ranked = []
    for group, entered in zip(groups.all(), DIVISIONS.values(), strict=True):
        names = group.locator("th[scope=row] bdi").all_text_contents()
        shown = [float(text) for text in group.locator("td b").all_text_contents()]
        assert sorted(names) == entered
        assert shown == pytest.approx([points[name] for name in names], abs=0.006)
        playing = [value for name, value in zip(names, shown, strict=True) if name != DROP_OUT]
        assert playing == sorted(playing, reverse=True)
        ranked.append(names)
    return ranked
