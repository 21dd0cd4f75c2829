"""A league in groups, from the sheet to the next season."""

from collections import Counter
from itertools import combinations

import pytest

from tests.support.gateway.visitor import Visitor
from tests.support.tournaments.command_line import Terminal, cells
from tests.support.tournaments.events import Event

DIVISIONS = ["Premier", "First", "Second"]
REGULATIONS = (
    "--format groups --rounds 4 --titles 1889,1882,1830 --scoring share_of_winner --per-move 24h "
    f"--divisions {','.join(DIVISIONS)} --promote 2 --relegate 2 --by-invitation"
)
SHEET = "Timestamp,Name,Division,Bot\n2026/01/05 9:14:02,Zoë,First,\n" + "".join(
    f"2026/01/06 10:{row:02}:00,Player {row},{division},standard\n"
    for row, division in enumerate(["Second"] * 8 + ["Premier"] * 7 + ["First"] * 7)
)
WHOLE_GAMES_SECONDS = 1800
PLAYED_OUT = pytest.param(True, marks=[pytest.mark.long, pytest.mark.timeout(WHOLE_GAMES_SECONDS + 300)])


def assert_perfect(tables):
    lineups = [table["entrants"] for table in tables]
    meetings = Counter(pair for lineup in lineups for pair in combinations(sorted(lineup), 2))
    seats = Counter(seat for lineup in lineups for seat in enumerate(lineup))
    assert (len(lineups), Counter(meetings.values()), Counter(seats.values())) == (7, {2: 21}, {1: 28})


def test_seven_at_tables_of_four_get_the_perfect_schedule_over_plain_http(platform):
    event = Event(Visitor(platform.url, "Olive"), format="groups", group_size=7, table_size=4, rounds=4)
    event.add(*({"guest": f"Player {number}"} for number in range(7)))
    event.start()

    assert_perfect([table for number in range(1, 5) for table in event.tables(number)])
    assert event.summary()["open_tables"] == 7
    assert event.organiser.get(f"{event.path}/rounds/5").status_code == 404


@pytest.mark.parametrize("whole_games", [False, PLAYED_OUT])
def test_a_league_goes_from_its_sheet_to_the_next_season(platform, whole_games):
    league = Terminal.create(platform.url, "1889", "League 2026", REGULATIONS)
    zoe, *_ = admitted = league.json("import", "-", input=SHEET)["entrants"]
    ids = [each["entrant"]["id"] for each in admitted]
    assert len(ids) == 23

    premier, first, _ = league.run("groups").stdout.split("\n\n")
    assert premier.splitlines() == [
        "Group 1 (Premier): 7 entrants at 7 tables of 4",
        "  Perfect: every pair meets twice, and everybody has each seat once.",
    ]
    assert "8 entrants at 8 tables of 4" in first and "Every pair meets 1 or 2 times" in first

    league.run("start")
    tables = [table for number in range(1, 5) for table in league.tables(number)]
    assert_perfect([table for table in tables if table["division"] == "Premier"])
    assert Counter(entrant for table in tables for entrant in table["entrants"]) == dict.fromkeys(ids, 4)
    assert {(each["round"], each["title"]) for each in tables} == {
        (1, "1889"),
        (2, "1882"),
        (3, "1830"),
        (4, "1889"),
    }
    assert league.run("pairings").stdout.count("Zoë") == 4

    league.run("withdraw", token=zoe["token"])
    assert "reason" in league.refused("penalise", ids[9], "25")
    league.run("penalise", ids[9], "25", "--reason", "Slow play")
    assert "finished" in league.refused("next-season")
    if not whole_games:
        league.decide(tables, {entrant: 1000 + 37 * at for at, entrant in enumerate(ids) if at})
    league.wait_for("Finished after 23 tables", WHOLE_GAMES_SECONDS if whole_games else 60)

    lines = league.json("standings")["standings"]
    expected = share_of_winner(
        [table for each in league.json("tables")["rounds"] for table in each["tables"]]
    )
    expected[ids[9]] -= 25
    assert {line["entrant"]: line["points"] for line in lines} == pytest.approx(expected)
    assert expected[ids[0]] == 0
    printed = league.run("standings", "--division", "Premier").stdout.splitlines()
    assert (printed[0], cells(printed[1])[-2:]) == ("Group 1 (Premier)", ["PENALTY", "NEXT SEASON"])
    assert [line.endswith("down") for line in printed[2:]] == [False] * 5 + [True] * 2
    caption, headings, *_ = league.run("cross-table", "--group", "2").stdout.splitlines()
    assert caption == "League 2026: Group 2 (First)"
    assert cells(headings) == ["RANK", "NAME", "GAME 1", "GAME 2", "GAME 3", "GAME 4", "POINTS"]

    season = Terminal(platform.url, league.run("next-season").stdout.strip(), league.token)
    now = season.json("status")
    assert (now["stage"], now["previous_season"]) == ("registration", league.id)
    assert now["regulations"] == league.json("status")["regulations"] | {"name": "League 2027"}
    stayed = [
        line for line in sorted(lines, key=lambda line: ids.index(line["entrant"])) if line["name"] != "Zoë"
    ]
    steps = {"promoted": -1, "relegated": 1}
    moved = [DIVISIONS[DIVISIONS.index(line["division"]) + steps.get(line["movement"], 0)] for line in stayed]
    assert [entrant["division"] for entrant in season.json("entrants")["entrants"]] == moved
    assert {(line["division"], line["rank"]) for line in lines if line["movement"] == "promoted"} == {
        (division, rank) for division in DIVISIONS[1:] for rank in (1, 2)
    }


def share_of_winner(tables):
    points = Counter()
    for table in tables:
        seats = table["outcome"]["seats"]
        best = max(seat["score"] for seat in seats if seat["place"] == 1)
        for entrant, seat in zip(table["entrants"], seats, strict=True):
            points[entrant] += 0 if seat["forfeited"] else 100 * min(max(seat["score"], 0), best) / best
    return dict(points)
