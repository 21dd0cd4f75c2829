import json
import sys

import pytest
from click.testing import CliRunner

from roundhouse.cli import main

SOURCE = """
import roundhouse

class Plain(roundhouse.Bot):
    def choose(self, view):
        return roundhouse.bot("standard", seed=0).choose(view)

class Seeded(roundhouse.Bot):
    def __init__(self, seed):
        self.inner = roundhouse.bot("random", seed)

    def choose(self, view):
        return self.inner.choose(view)

class Crashing(roundhouse.Bot):
    def choose(self, view):
        return view.moves[999]

class Silent(roundhouse.Bot):
    def choose(self, view):
        pass

class Greedy(roundhouse.Bot):
    def choose(self, view):
        return next(move for move in view.moves if move.range).at(100_000)

class Unfinished(roundhouse.Bot):
    pass
"""


@pytest.fixture
def selfplay(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(SOURCE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield lambda bot: CliRunner().invoke(main, ["selfplay", "1882", "--json", "--bots", f"{bot},random"])
    sys.modules.pop("my_bots", None)


@pytest.mark.parametrize("bot", ["my_bots:Plain", "my_bots:Seeded"])
def test_a_class_in_the_working_directory_plays_the_same_game_for_a_seed(selfplay, bot):
    first, again = selfplay(bot).stdout, selfplay(bot).stdout

    assert first == again
    assert json.loads(first)["bots"] == [bot, "random"]
    assert json.loads(first)["finished"]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("absent_bots:Plain", "No module named 'absent_bots'"),
        ("my_bots:Absent", "does not name a subclass"),
        ("my_bots:roundhouse", "does not name a subclass"),
        ("./my_bots.py:Plain", "as module:Class"),
        (":", "as module:Class"),
        ("my_bots:Unfinished", "abstract"),
        ("my_bots:Crashing", "my_bots.py, line 17"),
        ("my_bots:Silent", "returned a NoneType"),
        ("my_bots:Greedy", "chose an illegal move"),
    ],
)
def test_a_faulty_bot_is_named_with_its_fault(selfplay, bot, cause):
    result = selfplay(bot)

    assert result.exit_code == 1
    assert bot in result.stderr and cause in result.stderr
