"""Builds the `About` message, which lets a client show a decision without knowing its step."""

from roundhouse_civilization.rules.components import CARDS
from roundhouse_civilization.rules.core.tokens import CENTRELESS_AREAS
from roundhouse_civilization.rules.hexes import Space, read_space, write_space
from roundhouse_civilization.rules.state import State, Task
from roundhouse_proto.civilization.v1.view_pb2 import About

_MOVING_A_CARD = ("swap_with", "upgrade_card")
"""The steps whose `position` argument is a card being moved in the seat's row."""


def about(state: State) -> About:
    task = state.task_stack[-1]
    arguments = task.arguments
    attacker = state.combat.army if state.combat else None
    space, kind = _space(state, task), arguments.get("kind", "")
    return About(
        source=task.source,
        figure=arguments["figure"].message() if "figure" in arguments else attacker,
        space=space and write_space(space),
        component=kind if kind in CARDS else "",
        position=arguments["position"] if task.step in _MOVING_A_CARD else None,
        rival=arguments.get("rival"),
        left=arguments.get("count"),
        production=arguments.get("production"),
    )


def _space(state: State, task: Task) -> Space | None:
    arguments = task.arguments
    if state.combat:
        return read_space(state.combat.space)
    if "space" in arguments:
        return None if arguments.get("kind") in CENTRELESS_AREAS else arguments["space"]
    return state.figures.get(arguments["figure"]) if "figure" in arguments else None
