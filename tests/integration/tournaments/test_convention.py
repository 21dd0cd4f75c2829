"""A convention: heats in three titles, semifinals and a final, with every round reviewed."""

import pytest

from tests.support.tournaments.command_line import Terminal, cells
from tests.support.waiting import eventually

REGULATIONS = (
    "--format heats --rounds 3 --titles 1889,1882,1830 --best 2 --semifinals 2 --call-reserves "
    "--review-pairings --dispute-time 1h"
)
ENTRANTS = [f"e{number}" for number in range(1, 13)]
WORTH = {entrant: 2000 - 50 * at for at, entrant in enumerate(ENTRANTS)}
WHOLE_GAMES_SECONDS = 900
PLAYED_OUT = pytest.param(True, marks=[pytest.mark.long, pytest.mark.timeout(5 * WHOLE_GAMES_SECONDS)])


def lineups(listing):
    return [table["entrants"] for table in listing["rounds"][0]["tables"]]


@pytest.mark.parametrize("whole_games", [False, PLAYED_OUT])
def test_a_convention_goes_from_its_heats_to_a_final(platform, whole_games):
    event = Terminal.create(platform.url, "1889", "Prairie Con", REGULATIONS)
    sheet = "Name,Bot\n" + "".join(f"Player {entrant},standard\n" for entrant in ENTRANTS)
    event.run("import", "-", input=sheet)
    event.run("start")

    def review(name):
        event.wait_for(f"{name}: the pairings await the organiser's review")
        return event.json("draft")

    def play(number, name):
        if not whole_games:
            event.decide(event.tables(number), WORTH)
        event.wait_for(f"{name}: open to disputes until", WHOLE_GAMES_SECONDS if whole_games else 60)

    # Two players are swapped, and a start of the draft as it was before is refused.
    drawn = review("Round 1 of 3")
    (one, *first), (other, *second), third = lineups(drawn)
    event.run("swap", one, other)
    event.refused("start-round", "--draft-version", str(drawn["draft"]["version"]))
    assert event.run("draft").stdout.startswith("Prairie Con: round 1 (draft)\n")
    event.run("start-round")
    assert [table["entrants"] for table in event.tables(1)] == [[other, *first], [one, *second], third]
    play(1, "Round 1 of 3")

    for number in 2, 3:
        event.run("end-disputes")
        review(f"Round {number} of 3")
        event.run("start-round")
        play(number, f"Round {number} of 3")
    assert [event.tables(number)[0]["title"] for number in (1, 2, 3)] == ["1889", "1882", "1830"]

    # A dispute in the pause gives the last in the standings a win, which the seeding must heed.
    last = event.json("standings")["standings"][-1]
    disputed = next(table for table in event.tables(3) if last["entrant"] in table["entrants"])
    order = sorted(disputed["entrants"], key=lambda entrant: entrant != last["entrant"])
    results = [word for at, id in enumerate(order, 1) for word in ("--result", id, str(at), str(900 - at))]
    event.run("correct", "--table", disputed["game"], *results, "--reason", "Miscounted")
    lines = event.json("standings")["standings"]
    for line in lines:
        earned = sorted(result["points"] for result in line["results"])
        assert len(earned) == 3 and line["points"] == pytest.approx(sum(earned[1:]))
    assert next(line for line in lines if line["entrant"] == last["entrant"])["points"] >= 6
    event.run("end-disputes")
    ranked = [line["entrant"] for line in lines]
    assert lineups(review("Semifinals")) == [
        [ranked[at] for at in seeds] for seeds in ((0, 3, 4, 7), (1, 2, 5, 6))
    ]
    event.run("start-round")
    play(4, "Semifinals")

    event.run("end-disputes")
    [finalists] = lineups(review("Final"))
    lines = event.json("standings")["standings"]
    assert set(finalists) == {line["entrant"] for line in lines[:4]}
    event.run("start-round")
    event.tables(5)
    event.run("remove", finalists[1], "--reason", "Has a train to catch")
    finalists[1] = lines[4]["entrant"]
    eventually(lambda: event.tables(5)[0]["entrants"] == finalists)
    play(5, "Final")
    event.run("end-disputes")

    assert "Won by" in event.run("watch").stderr
    assert {line["entrant"] for line in event.json("standings")["standings"][:4]} == set(finalists)
    caption, headings, *rows = event.run("cross-table").stdout.splitlines()
    assert caption == "Prairie Con"
    assert cells(headings) == [
        "RANK",
        "NAME",
        "ROUND 1",
        "ROUND 2",
        "ROUND 3",
        "SEMIFINAL",
        "FINAL",
        "POINTS",
    ]
    assert [row.count("[") for row in rows[:12]] == [1] * 12 and "5.1 1st" in rows[0]
    caption, headings, final = event.run("pairings", "--round", "5").stdout.splitlines()
    assert (caption, cells(final)) == (
        "Prairie Con: final",
        ["5.1", "1882", *(f"standard bot {id}" for id in finalists)],
    )
    assert f"(standard bot {one}, standard bot {other})" in event.run("audit").stdout
