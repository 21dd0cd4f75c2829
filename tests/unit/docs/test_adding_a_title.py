"""The chapter on adding a title shows the example's own files, and its reference matches the engine."""

import json
import re
from dataclasses import MISSING, fields, is_dataclass

from roundhouse_kernel.titles import Listing
from roundhouse_rail import abilities
from roundhouse_rail.hooks import Hooks
from roundhouse_rail.spec import Spec
from tests.support.paths import ROOT

CHAPTER = (ROOT / "docs/adding-a-title.md").read_text()
EXAMPLE = ROOT / "examples/saltmere"


def section(heading):
    return CHAPTER.split(f"\n### {heading}\n")[1].split("\n##")[0]


def named_in(heading):
    """The name with which each row of the section's table begins."""
    return set(re.findall(r"^\| `(\w+)", section(heading), re.MULTILINE))


def test_the_chapter_shows_every_file_of_the_example_as_it_is():
    shown = dict(re.findall(r'```\w+ title="(.*?)"\n(.*?)```', CHAPTER, re.DOTALL))
    files = [EXAMPLE / "pyproject.toml", *EXAMPLE.glob("src/**/[!_]*.py"), *EXAMPLE.glob("src/**/*.json")]

    assert shown == {file.relative_to(EXAMPLE).as_posix(): file.read_text() for file in files}


def test_every_rule_choice_is_listed_with_its_default():
    listed = dict(re.findall(r"^\| `(\w+)` \| `(\w+)`", section("Rule choices"), re.MULTILINE))
    others = {field.name for field in fields(Listing)} | {"own_state", "legends"}
    choices = [field for field in fields(Spec) if field.default is not MISSING and field.name not in others]

    assert listed == {field.name: repr(field.default) for field in choices}


def test_every_ability_is_listed():
    kinds = [kind for kind in vars(abilities).values() if is_dataclass(kind) and not kind.__subclasses__()]

    assert named_in("Abilities") == {kind.__name__ for kind in kinds}


def test_every_hook_moment_is_listed():
    assert named_in("Hook moments") == {field.name for field in fields(Hooks)}


def test_every_key_that_a_board_uses_is_described():
    boards = [json.loads(file.read_text()) for file in ROOT.glob("titles/*/board.json")]
    faces = [face for board in boards for face in (*board["tiles"].values(), *board["hexes"].values())]
    stops = [stop for face in faces for stop in face.get("stops", ())]

    assert stops
    assert set().union(*boards, *faces, *stops) - set(re.findall(r"`(\w+)`", section("board.json"))) == set()
