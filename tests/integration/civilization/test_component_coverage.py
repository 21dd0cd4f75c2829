"""Every component is named by the `component` mark of some test."""

import subprocess
import sys

from roundhouse_civilization.rules import components
from tests.support.civilization.component_ids import WITH_EFFECTS
from tests.support.paths import ROOT

LIST_MARKED = """
import pytest
class Marks:
    def pytest_collection_finish(self, session):
        print(*(id for test in session.items for mark in test.iter_markers("component") for id in mark.args))
quiet = ["--collect-only", "-p", "no:terminal", "-o", "addopts=--import-mode=importlib"]
pytest.main([*quiet, "tests/unit/civilization/components"], [Marks()])
"""


def test_every_component_has_a_test_in_which_it_matters():
    marked = subprocess.run(
        [sys.executable, "-c", LIST_MARKED], cwd=ROOT, capture_output=True, text=True, check=True
    )
    governments = [government.id for government in components.GOVERNMENTS.values()]

    assert {*WITH_EFFECTS, *components.NATURAL_WONDERS, *components.VICTORY_CARDS, *governments} - set(
        marked.stdout.split()
    ) == set()
