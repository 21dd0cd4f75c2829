"""Tournaments through `roundhouse tournament`."""

import json
import re
from functools import cache

from click.testing import CliRunner

from roundhouse.cli import main
from tests.support.tournaments.events import Event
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
        self.api = Event.existing(url, id, token)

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
        """The command is run only when the tournament has changed, as it costs more than a read."""
        printed = cache(lambda version: self.run("status").stdout)
        eventually(lambda: status in printed(self.api.summary()["version"]), seconds)

    def tables(self, round):
        """Once they all exist."""
        return self.api.tables(round)

    def decide(self, tables, worth):
        """End the tables, and give each entrant in `worth` that score. Any other forfeits and is last."""
        for table in tables:
            self.api.command("end_and_score", game=table["game"])
        eventually(lambda: not self.api.summary()["open_tables"])
        for table in tables:
            scores = [worth.get(entrant, 0) for entrant in table["entrants"]]
            result = [
                {"seat": seat, "place": 1 + sum(other > score for other in scores), "score": score}
                for seat, score in enumerate(scores)
            ]
            forfeited = [seat for seat, score in enumerate(scores) if not score]
            self.api.command("correct_result", game=table["game"], result=result, forfeited=forfeited)
