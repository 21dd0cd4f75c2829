"""An event on a real platform that goes down, or is restored from a backup."""

import os
import signal
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest

from tests.support.gateway.visitor import Visitor
from tests.support.platform import Platform, roundhouse
from tests.support.storage.helpers import said
from tests.support.tournaments.events import Event, accepted, play_enough
from tests.support.waiting import eventually

pytestmark = [pytest.mark.long, pytest.mark.timeout(600)]


def moment(text):
    return datetime.fromisoformat(text).timestamp()


def kinds(event):
    return [each["kind"] for each in event.organiser.read(f"{event.path}/events")["events"]]


def wait_until(when):
    eventually(lambda: time.time() > when)


def play_out(event, number):
    """Every table of a round. Players take `done` if it is listed, or else their first choice."""
    tables = event.tables(number)
    event.command("add_time", seconds=600)
    for table in tables:
        path = f"/v1/games/{table['game']}"
        while event.game(table)["status"] != "finished":
            for player in map(event.players.get, table["entrants"]):
                listed = player.read(f"{path}/moves")
                if moves := [each["move"] for each in listed["moves"]]:
                    move = next((each for each in moves if "done" in str(each)), moves[0])
                    accepted(player.move(path, move, listed["version"]))


def test_nothing_falls_due_while_players_cannot_reach_the_platform(tmp_path):
    with Platform(tmp_path) as platform:
        organiser = Visitor(platform.url, "Organiser")
        timed = Event(organiser, round_seconds=8).with_players(2)
        awaited = Event(organiser, no_show_seconds=8).with_players(2)
        distant = Event(organiser, round_seconds=3600).with_players(2)
        soon = datetime.fromtimestamp(time.time() + 8, UTC).isoformat()
        announced = Event(organiser, starts_at=soon, check_in=True).with_players(2)
        for event in timed, awaited, distant:
            event.start().tables()
        before = moment(distant.summary()["deadline"])

        os.kill(gateway := platform.pids["gateway"], signal.SIGSTOP)
        wait_until(time.time() + 10)
        os.kill(gateway, signal.SIGCONT)

        assert announced.summary()["stage"] == "registration"
        assert "deadline_passed" not in kinds(timed)
        assert "no_show" not in kinds(awaited)
        for player in announced.players.values():
            accepted(player.post(f"{announced.path}/check-in"))
        eventually(lambda: moment(distant.summary()["deadline"]) >= before + 9)
        assert len(announced.tables()[0]["entrants"]) == 2
        timed.finished(), awaited.finished()
        assert kinds(timed).index("put_off") < kinds(timed).index("deadline_passed")
        assert "no_show" in kinds(awaited)


def test_a_rated_tournament_is_restored_after_its_deadline_and_played_to_its_end(tmp_path, file):
    with Platform(tmp_path / "old", ROUNDHOUSE_ARCHIVE_AFTER_SECONDS="0") as old:
        organiser = Visitor(old.url, "Organiser")
        # In two rounds of play, the player for whom the organiser moves has a move of their own too.
        options = {"civilization": {"round_limit": 2, "map": "ready_made"}}
        event = Event(
            organiser,
            title="civilization",
            options=options,
            rounds=3,
            table_size=2,
            rated=True,
            round_seconds=20,
        )
        event.with_players(4).start()
        play_out(event, 1)
        second, standings = event.tables(2), event.standings()
        event.command("move_for", game=second[0]["game"])
        games, deadline = [event.game(table) for table in second], moment(event.summary()["deadline"])
        said(roundhouse("backup", file, "--data", old.data))
        event.command("end_and_score")
    wait_until(deadline + 1)

    said(roundhouse("restore", file, "--data", tmp_path / "new"))
    with Platform(tmp_path / "new") as new:
        for visitor in organiser, *event.players.values():
            visitor.base_url = new.url
        eventually(lambda: moment(event.summary()["deadline"]) > time.time())
        assert [event.game(table) for table in second] == games
        assert event.standings() == standings
        play_out(event, 2)
        play_out(event, 3)

        summary = event.finished()
        assert summary["winners"] and not summary["cut_short"]
        assert "put_off" in kinds(event) and "deadline_passed" not in kinds(event)
        assert [line["games"] for line in event.standings()] == [3] * 4
        ladder = organiser.read("/v1/ratings/civilization")["players"]
        assert [line["games"] for line in ladder] == [3] * 4


def test_games_archived_since_the_backup_are_rated_among_the_players_that_it_has(tmp_path, file):
    archive = tmp_path / "archive.sqlite"
    settings = {"ROUNDHOUSE_ARCHIVE_URL": f"sqlite:///{archive}"}

    def rated_game(winner, *losers):
        seats = [{"player": each.id} for each in (winner, *losers)]
        game = accepted(winner.post("/v1/games", json={"title": "1882", "seats": seats, "rated": True}))["id"]
        for each in losers:
            accepted(each.post(f"/v1/games/{game}/accept"))
        play_enough(f"/v1/games/{game}", [winner, *losers])
        for each in losers:
            accepted(each.post(f"/v1/games/{game}/resign", json={}))
        with closing(sqlite3.connect(archive)) as stored:
            eventually(
                lambda: stored.execute("SELECT 1 FROM archived_games WHERE game = ?", [game]).fetchall()
            )
        return game

    with Platform(tmp_path / "old", **settings, ROUNDHOUSE_ARCHIVE_AFTER_SECONDS="0") as old:
        anna, ben = Visitor(old.url, "Anna"), Visitor(old.url, "Ben")
        eventually(lambda: anna.read("/v1/games") and archive.exists())
        games = [rated_game(anna, ben)]
        said(roundhouse("backup", file, "--data", old.data, **settings))
        games += rated_game(anna, ben), rated_game(anna, ben, Visitor(old.url, "Cleo"))

    said(roundhouse("restore", file, "--data", tmp_path / "new", **settings))
    with Platform(tmp_path / "new", **settings) as new:
        anna.base_url = new.url

        def history():
            return anna.read(f"/v1/ratings/1882/{anna.id}")["games"]

        eventually(lambda: len(history()) == 3)
        assert {(each["game"], each["place"]) for each in history()} == {(game, 1) for game in games}
        ladder = anna.read("/v1/ratings/1882")["players"]
        assert [(line["name"], line["games"]) for line in ladder] == [("Anna", 3), ("Ben", 3)]
