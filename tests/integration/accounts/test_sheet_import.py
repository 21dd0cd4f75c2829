"""Importing a sheet on the command line, and looking after its guests."""

import csv
import json
import os
import pty
import subprocess
import sys

import pytest
from click.testing import CliRunner

from roundhouse.cli import main
from tests.support.accounts.helpers import given, holder_of, me, sign_up
from tests.support.gateway.visitor import refusal
from tests.support.tournaments.events import Event
from tests.support.tournaments.sheets import forms_export


def arguments(event, command, *more):
    organiser = event.organiser
    server = str(organiser.base_url)
    return ["tournament", command, event.id, *map(str, more), "--server", server, "--token", organiser.token]


def run(event, command, *more, sheet=None):
    return CliRunner().invoke(main, arguments(event, command, *more), sheet, catch_exceptions=False)


def entered(event):
    listed = event.organiser.read(f"{event.path}/entrants", limit=1000)["entrants"]
    return [(each["name"], each["division"]) for each in listed]


def tokens_in(path):
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    return {row["name"]: row["link"].partition("#guest=")[2] for row in rows}


def test_a_forms_sheet_is_previewed_entered_and_given_links_twice(visitor, tmp_path):
    event, first, second = Event(visitor("Olive")), tmp_path / "first.csv", tmp_path / "second.csv"
    sheet = forms_export([("Ana", "A"), ("Bem", "A"), ("Ana", "B")])

    dry = run(event, "import", "-", "--dry-run", sheet=sheet)
    assert "Bem" in dry.stdout and "Left out line 2" in dry.stderr and entered(event) == []
    run(event, "import", "-", "--links", first, sheet=sheet)
    run(event, "rename", "Bem", "Ben")
    assert entered(event) == [("Ben", "A"), ("Ana", "B")]

    assert "--yes" in run(event, "new-link", "--all").stderr
    assert "File exists" in run(event, "new-link", "--all", "--yes", "--links", first).stderr
    assert given(me(visitor(None), tokens_in(first)["Bem"]))["name"] == "Ben"
    run(event, "new-link", "--all", "--yes", "--links", second)
    assert [given(me(visitor(None), token))["name"] for token in tokens_in(second).values()] == ["Ben", "Ana"]
    assert refusal(me(visitor(None), tokens_in(first)["Ana"])) == (401, "bad_token")


def test_another_sites_handles_enter_no_stranger_and_a_guess_enters_nobody(visitor):
    event, account = Event(visitor("Olive")), given(sign_up(visitor("Stranger")))
    sheet = f"Name,Username\nŁukasz Żółć,{account['name']}\nBen,ben-elsewhere\n".encode("cp1250")

    refused = run(event, "import", "-", sheet=sheet)

    assert refused.exit_code == 1 and entered(event) == []
    assert "--encoding cp1250" in refused.stderr and "--answer usernames=ignore" in refused.stderr
    run(event, "import", "-", "--encoding", "windows-1250", "--column", "ignore=Username", sheet=sheet)
    assert entered(event) == [("Łukasz Żółć", ""), ("Ben", "")]
    own = run(event, "import", "-", "--json", sheet=f"Name,Username\nSam,{account['name']}")
    assert [each["entrant"]["player"] for each in json.loads(own.stdout)["entrants"]] == [account["id"]]


def test_new_links_repeat_under_one_key_and_reach_only_the_events_guests(visitor):
    event = Event(visitor("Olive")).with_players(1).with_bots(1)
    _, signed_up = event.add({"guest": "Ben"}, {"guest": "Cleo"})
    given(sign_up(holder_of(visitor, signed_up["token"])))

    def replace(key):
        answer = event.organiser.post(f"{event.path}/guest-tokens", headers={"Idempotency-Key": key})
        return [each["token"] for each in given(answer)["guests"]]

    [old] = replace("first")
    assert replace("first") == [old]
    [new] = replace("second")
    assert replace("first") == []
    assert [me(visitor(None), token).status_code for token in (old, new)] == [401, 200]
    for entrant, name, refused in [
        *((other, "Dev", (409, "not_event_guest")) for other in ("e1", "e2", "e4")),
        ("e3", "B\x07n", (422, "name_control")),
    ]:
        renaming = event.organiser.post(f"{event.path}/entrants/{entrant}/name", json={"name": name})
        assert refusal(renaming) == refused


@pytest.mark.long
def test_a_terminal_is_asked(visitor, tmp_path):
    event, sheet = Event(visitor("Olive")), tmp_path / "entrants.csv"
    sheet.write_text("Name\nAnna\n1830\nWaitlist\nBen\n")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"1\n2\n")

    command = [sys.executable, "-m", "roundhouse", *arguments(event, "import", sheet)]
    subprocess.run(command, stdin=terminal, stderr=terminal, check=True, timeout=60)

    assert b"under \xe2\x80\x9cWaitlist" in os.read(keyboard, 10_000)
    assert entered(event) == [("Anna", ""), ("1830", "")]
    os.close(keyboard)
    os.close(terminal)


@pytest.mark.long
def test_a_sheet_of_several_batches_is_entered_and_given_new_links(visitor, tmp_path):
    event, names = Event(visitor("Olive")), [f"Guest {number}" for number in range(501)]

    run(event, "import", "-", sheet=forms_export((name, "A") for name in names))
    run(event, "new-link", "--all", "--yes", "--links", tmp_path / "links.csv")

    assert list(tokens_in(tmp_path / "links.csv")) == names
