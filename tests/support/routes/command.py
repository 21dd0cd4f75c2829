"""Runs `roundhouse routes` in this process."""

import json

from click.testing import CliRunner

from roundhouse.cli import main


def routes(data, *options):
    return CliRunner().invoke(main, ["routes", "-", *options], input=data, catch_exceptions=False)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
