"""Stored games hold pending tasks by the names of steps and arguments, so a rename must not change those."""

import inspect
from pathlib import Path

import roundhouse_civilization.rules.title  # noqa: F401 (registers every step)
from roundhouse_civilization.rules.core.steps import ACTIONS, DECISIONS

STORED = Path(__file__).with_name("stored_steps.txt").read_text().splitlines()
"""Each line is a step that a release has stored, and then its arguments."""


def test_every_step_that_a_stored_game_may_hold_still_takes_the_same_arguments():
    bodies = ACTIONS | {name: decision.options for name, decision in DECISIONS.items()}

    for step, *arguments in map(str.split, STORED):
        assert set(arguments) <= inspect.signature(bodies[step]).parameters.keys(), step
