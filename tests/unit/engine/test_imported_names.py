"""A name that a player may have comes through an export unchanged, in either title."""

import json

import pytest

import roundhouse

pytestmark = pytest.mark.parametrize("title", ["1882", "civilization"])


def imported(title, name):
    file = roundhouse.new_game(title, ["NAME", "Ben"], seed=1).export()
    return roundhouse.import_game(file.replace(b'"NAME"', json.dumps(name).encode())).players[0]


@pytest.mark.parametrize("name", ["Ana\u00a0Sá", "山田\u3000花子", "Vi 👩\u200d💻", "علی\u200cقلی"])
def test_wide_spaces_and_joiners_are_kept(title, name):
    assert imported(title, name) == name


@pytest.mark.parametrize("sign", ["\x00", "\n", "\x1b", "\u2028", "\u202e"])
def test_a_control_character_is_replaced(title, sign):
    assert imported(title, f"Ana{sign}Sá") == "Ana\ufffdSá"
