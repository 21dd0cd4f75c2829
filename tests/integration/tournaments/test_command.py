"""`roundhouse tournament`, against a running platform."""

import csv
import json
import re
import time
from itertools import chain

import pytest

from roundhouse.client import Client
from tests.support.tournaments.command_line import invoke, shown_token

SHEET = "Spring Open\n\nName;Club\nZoë;Oslo\n=Ben;\n[bold]Cleo;\n".encode("cp1252")


class Event:
    """A tournament that a new guest has created, with the entrants of SHEET."""

    def __init__(self, url, *options):
        created = invoke("create", "1882", "Spring Open", "--as", "Olive", *options, url=url)
        assert created.exit_code == 0, created.output
        self.url, self.id, self.token = url, created.stdout.strip(), shown_token(created)
        admitted = self.json("import", "-", input=SHEET)["entrants"]
        self.tokens = {each["entrant"]["name"]: each["token"] for each in admitted}

    def run(self, command, *arguments, token=None, input=None):
        result = invoke(command, self.id, *arguments, url=self.url, token=token or self.token, input=input)
        assert result.exit_code == 0, result.output
        return result

    def json(self, *arguments, **given):
        return json.loads(self.run(*arguments, "--json", **given).stdout)

    def start(self):
        self.run("start")
        for _ in range(200):
            rounds = self.json("tables")["rounds"]
            if rounds and all(table["created"] for table in rounds[0]["tables"]):
                return
            time.sleep(0.1)
        pytest.fail("The tables were not created.")


def test_an_organiser_goes_from_nothing_to_final_standings(platform, tmp_path):
    event = Event(platform.url, "--rounds", "1", "--check-in", "--tie-breaks", "head-to-head, wins")
    dev = shown_token(invoke("enter", event.id, "--as", "Dev", url=platform.url))
    event.run("check-in", token=dev)
    for name in event.tokens:
        event.run("check-in", name)
    event.start()

    event.run("end", "--table", "1.1")
    assert "Finished" in event.run("watch").stderr
    order = ["[bold]Cleo", "=Ben", "Zoë", "Dev"]
    results = [("--result", name, str(place), str(9 - place)) for place, name in enumerate(order, 1)]
    event.run("correct", "--table", "1.1", *chain(*results), "--reason", "Miscounted")

    heading, first, *_ = event.run("standings").stdout.splitlines()
    assert re.split(r"\s\s+", heading) == ["RANK", "NAME", "POINTS", "GAMES", "HEAD TO HEAD", "WINS"]
    assert first.split() == ["1", "[bold]Cleo", "5.00", "1", "0.00", "1.00"]
    event.run("standings", "--csv", str(tmp_path / "out.csv"))
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row["name"] for row in rows] == ["[bold]Cleo", "'=Ben", "Zoë", "Dev"]
    assert "Miscounted" in event.run("audit", token=dev).stdout
    assert event.id in invoke("list", url=platform.url).stdout


def test_the_organisers_commands_reach_the_table_and_the_audit_trail(platform):
    event = Event(platform.url, "--bank", "1h", "--increment", "10s", "--round-time", "2h30m")
    event.start()
    game = event.json("tables")["rounds"][0]["tables"][0]["game"]
    with Client(platform.url, event.token) as client:
        version = client.game(game).version

    event.run("move-for", "--table", game)
    event.run("rewind", "--table", "1.1", "--to-version", str(version))
    event.run("pause")
    event.run("add-time", "5m", "--table", "1.1", "--entrant", "zoë")
    event.run("add-time", "1h")
    event.run("resume")
    event.run("substitute", "=Ben", "--bot", "random")
    event.run("remove", "Zoë")
    refused = invoke("pause", event.id, url=platform.url, token=event.tokens["[bold]Cleo"])
    event.run("end", "--all")

    assert refused.exit_code == 1 and "organiser" in refused.stderr
    given = [line.split()[3] for line in event.run("audit").stdout.splitlines()[1:]]
    assert (
        " ".join(given)
        == "start move_for rewind pause add_time add_time resume substitute remove end_and_score"
    )


def test_importing_a_longer_list_again_enters_only_the_newcomers(platform):
    event = Event(platform.url)
    longer = "Name,Bot\nZoë,\nDev,\nFiller,random\n"

    assert len(event.json("import", "-", input=longer)["entrants"]) == 2
    assert event.json("import", "-", input=longer)["entrants"] == []
    event.run("withdraw", token=event.tokens["Zoë"])
    assert [each["withdrawn"] for each in event.json("entrants")["entrants"]] == [True] + [False] * 4


def test_a_row_that_the_server_refuses_is_named_by_its_line(platform):
    event = Event(platform.url)
    sheet = "Spring Open\nName,Bot\nZoë,\nDev,\nFiller,genius\n"

    refused = invoke("import", event.id, "-", url=platform.url, token=event.token, input=sheet)

    assert refused.exit_code == 1 and "Line 5: " in refused.stderr and "genius" in refused.stderr
    assert len(event.json("entrants")["entrants"]) == 3


def test_a_simulation_reports_every_table_and_the_standings(platform):
    options = ["--entrants", "5", "--table-size", "2", "--rounds", "2", "--round-limit", "1", "--json"]
    report = json.loads(invoke("simulate", "civilization", *options, url=platform.url).stdout)

    field = sorted(line["entrant"] for line in report["standings"])
    seated = [sorted(chain(*(table["entrants"] for table in each["tables"]))) for each in report["rounds"]]
    assert len(field) == 5 and seated == [field, field]
    assert report["standings"][0]["rank"] == 1 and report["standings"][0]["points"] > 0
    with Client(platform.url) as guest:
        assert guest.game(report["rounds"][1]["tables"][0]["game"]).finished


@pytest.mark.long
@pytest.mark.parametrize("title", ["1830", "1889"])
def test_a_simulation_of_a_rail_title_is_played_out(platform, title):
    options = ["--entrants", "3", "--table-size", "3", "--rounds", "1", "--json"]
    [played] = json.loads(invoke("simulate", title, *options, url=platform.url).stdout)["rounds"]

    with Client(platform.url) as guest:
        game = guest.game(played["tables"][0]["game"])
    assert (game.title, game.finished, game.adjudicated) == (title, True, False)


def test_a_newcomer_has_no_rated_games(platform):
    with Client(platform.url) as client:
        history = invoke("history", "1882", "--json", url=platform.url, token=client.token)

    assert json.loads(history.stdout)["games"] == []
    assert invoke("leaderboard", "1882", url=platform.url).stdout.split()[:3] == ["RANK", "NAME", "RATING"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("create 1882 Open --bank 45", "not a duration"),
        ("create 1882 Open --bank 1h --per-move 24h", "either --bank or --per-move"),
        ("create 1882 Open --per-move 90m", "whole hours"),
        ("create 1882 Open --per-move 24h --night 22:00-08:00", "--time-zone"),
        ("create 1882 Open --points 5,three", "numbers with commas"),
        ("create 1882 Open --tie-breaks luck", "head_to_head"),
        ("create 1882 Open --options {", "JSON"),
        ("start event", "ROUNDHOUSE_TOKEN"),
        ("enter event", "--as NAME"),
        ("end event --token mine", "either --table or --all"),
        ("simulate 1882 --round-limit 5", "no round limit"),
    ],
)
def test_a_mistake_is_explained_before_anything_is_created(platform, typed, cause):
    result = invoke(*typed.split(), url=platform.url)

    assert result.exit_code != 0 and cause in result.stderr
    assert "new guest. Keep" not in result.stderr
