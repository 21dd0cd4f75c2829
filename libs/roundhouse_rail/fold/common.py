"""Helpers that the market, map and operations parts of the fold share."""

from roundhouse_rail.state import State, Step


def begin(state: State, step: Step, awaited: int | None = None) -> None:
    state.step = step
    state.awaited = awaited


def await_president(state: State) -> None:
    state.awaited = state.operator.president


def recheck_step(state: State) -> None:
    """Have the step's service check again whether the player has a choice. A dividend always has one."""
    if state.step is not Step.DIVIDEND:
        state.awaited = None
