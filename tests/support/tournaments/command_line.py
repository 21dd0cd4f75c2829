"""Tournaments through `roundhouse tournament`."""

import json
import re

from click.testing import CliRunner

from roundhouse.cli import main
from tests.support.waiting import eventually


def invoke(*arguments, url=None, token=None, input=None):
    environment = {"ROUNDHOUSE_SERVER": url, "ROUNDHOUSE_TOKEN": token}
    return CliRunner().invoke(main, ["tournament", *arguments], input, environment, catch_exceptions=False)


def shown_token(result):
    return re.search(r"export ROUNDHOUSE_TOKEN=(\S+)", result.stderr)[1]


def cells(line):
    return re.split(r"\s\s+", line.strip())


class Terminal:
    """An organiser's commands for one tournament."""

    def __init__(self, url, id, token):
        self.url, self.id, self.token = url, id, token

    @classmethod
    def create(cls, url, title, name, options=""):
        created = invoke("create", title, name, "--as", "Olive", *options.split(), url=url)
        assert created.exit_code == 0, created.output
        return cls(url, created.stdout.strip(), shown_token(created))

    def attempt(self, command, *arguments, token=None, input=None):
        return invoke(command, self.id, *arguments, url=self.url, token=token or self.token, input=input)

    def run(self, *arguments, **given):
        result = self.attempt(*arguments, **given)
        assert result.exit_code == 0, result.output
        return result

    def refused(self, *arguments, **given):
        result = self.attempt(*arguments, **given)
        assert result.exit_code != 0, result.output
        return result.stderr

    def json(self, *arguments, **given):
        return json.loads(self.run(*arguments, "--json", **given).stdout)

    def wait_for(self, status, seconds=60):
        eventually(lambda: status in self.run("status").stdout, seconds)

    def tables(self, round):
        """Once they all exist."""
        eventually(lambda: self.json("status")["rounds_paired"] >= round)

        def created():
            tables = self.json("tables", "--round", str(round))["rounds"][0]["tables"]
            return all(table["created"] for table in tables) and tables

        return eventually(created)

    def decide(self, table, worth):
        """End a table, and give each seat that is in `worth` that score. Any other forfeits and is last."""
        self.run("end", "--table", table["game"])
        eventually(lambda: self.tables(table["round"])[table["number"] - 1]["finished"])
        order = sorted(table["entrants"], key=lambda entrant: -worth.get(entrant, 0))
        options = []
        for place, entrant in enumerate(order, 1):
            options += "--result", entrant, str(place), str(worth.get(entrant, 0))
            options += ("--forfeit", entrant) * (entrant not in worth)
        self.run("correct", "--table", table["game"], *options)
