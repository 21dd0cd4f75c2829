"""Helpers for tests of a whole platform and its commands."""

import random

from tests.support.chaos.stores import read_archive
from tests.support.waiting import eventually

AT_ONCE = {"ROUNDHOUSE_ARCHIVE_AFTER_SECONDS": "0"}


def ended_game(player):
    game = player.create(player, player)
    player.play(game, random.Random(1), 3)
    player.end(game)
    return game


def archived(data, count):
    eventually(lambda: len(read_archive(data / "archive.sqlite")) == count)


def complaint(result):
    assert result.returncode != 0
    assert result.stdout == ""
    assert "Traceback" not in result.stderr
    return result.stderr
