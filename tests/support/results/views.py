"""Every account of a table's result that the API gives, which must all agree."""

import csv
import io

from roundhouse_tournaments.scoring import ByPlace, Finish
from tests.support.waiting import eventually


def settled(event):
    """Once every command has reached its tables."""
    path = f"{event.path}/commands"
    eventually(lambda: not any(entry["pending"] for entry in event.organiser.read(path)["commands"]))


def sheet(event):
    text = event.organiser.get(f"{event.path}/standings.csv").content.decode("utf-8-sig")
    return {row["entrant"]: row for row in csv.DictReader(io.StringIO(text))}


def history(event, player):
    return event.organiser.read(f"/v1/ratings/1882/{player}")


def agreed_views(event):
    """All that a finished tournament of 1882 shows, having checked that it is one account."""
    settled(event)
    tables = [
        table for number in range(event.summary()["rounds_paired"]) for table in event.tables(number + 1)
    ]
    points, rated = {line["entrant"]: 0 for line in event.standings()}, {}
    for table in tables:
        game, seats = event.game(table), table["outcome"]["seats"]
        assert game["result"] == table["outcome"]
        assert (
            game["standings"]
            == table["result"]
            == [{key: s[key] for key in table["result"][0]} for s in seats]
        )
        assert [seat["name"] for seat in game["seats"] if holder(seat)] == [
            name for name, seat in zip(table["names"], game["seats"], strict=True) if holder(seat)
        ]
        finishes = [Finish("", seat["place"], seat["score"], seat["forfeited"]) for seat in seats]
        for entrant, earned in zip(table["entrants"], ByPlace().award(finishes), strict=True):
            points[entrant] += earned
        for seat, outcome in zip(game["seats"], seats, strict=True):
            if holder(seat):
                places = rated.setdefault(holder(seat), {})
                places |= {table["game"]: outcome["place"]} if outcome["rated"] else {}
    rows = sheet(event)
    for line in event.standings():
        row = rows[line["entrant"]]
        assert line["points"] == float(points[line["entrant"]])
        assert (int(row["rank"]), float(row["points"])) == (line["rank"], round(line["points"], 4))
        assert (row["status"] == "withdrawn") == line["withdrawn"]
    histories = {player: history(event, player) for player in rated}
    for player, places in rated.items():
        assert {game["game"]: game["place"] for game in histories[player]["games"]} == places
    return {"tables": tables, "sheet": rows, "ratings": histories, "winners": event.summary()["winners"]}


def holder(seat):
    """The id of the player whose result it is, if any."""
    return seat.get("player") or seat["played_for"]
