"""Barbarians moving and spawning."""

from collections import Counter

from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.control import defeat, replace_piece
from roundhouse_civilization.rules.core.steps import StepResult, action, roll
from roundhouse_civilization.rules.core.tokens import flip
from roundhouse_civilization.rules.core.trade import discard_trade
from roundhouse_civilization.rules.hexes import Space, around, write_space
from roundhouse_civilization.rules.state import State
from roundhouse_proto.civilization.v1 import events_pb2 as events

CAPITAL_RAID_TRADE = 2
"""The trade tokens that a player discards when barbarians raid their capital."""


def move_barbarians(state: State) -> StepResult:
    if state.barbarians:
        yield (die := roll(state, "barbarians"))
        yield from (move_barbarian(letter, die.value) for letter in sorted(state.barbarians))
        yield separate_barbarians()


@action
def move_barbarian(state: State, kind: str, count: int) -> StepResult:
    """Move one barbarian. `kind` is its letter, and `count` is the die that gives its direction."""
    space = _destination(state, state.barbarians[kind], direction=count - 1)
    if space is None:
        return
    if armies := queries.armies_at(state, space):
        yield from defeat(armies)
        return
    yield from defeat(queries.figures_at(state, space))
    token, city = state.tokens.get(space), state.cities.get(space)
    if token and token.reinforced:
        yield flip(state, space, reinforced=False)
    elif city and city.capital:
        yield discard_trade(city.seat, CAPITAL_RAID_TRADE)
    else:
        yield from replace_piece(state, space)
        yield events.BarbarianMoved(letter=kind, space=write_space(space))


@action
def separate_barbarians(state: State) -> StepResult:
    counts = Counter(state.barbarians.values())
    letter = max((letter for letter, space in state.barbarians.items() if counts[space] > 1), default="")
    if not letter:
        return
    exits = (_destination(state, state.barbarians[letter], direction) for direction in range(6))
    if any(space and not (space in state.cities and state.cities[space].capital) for space in exits):
        yield (die := roll(state, "barbarians"))
        yield move_barbarian(letter, die.value)
    else:
        yield events.BarbarianMoved(letter=letter)
    yield separate_barbarians()


def spawn(state: State) -> StepResult:
    for letter, icon in sorted(state.board.icons.items()):
        occupied = state.holder(icon) is not None or icon in state.barbarians.values()
        if letter not in state.barbarians and not (
            occupied or icon in state.wonders or icon in state.resources
        ):
            yield from defeat(queries.figures_at(state, icon))
            yield events.BarbarianMoved(letter=letter, space=write_space(icon))


def _destination(state: State, start: Space, direction: int) -> Space | None:
    """The space that a barbarian moves to. It turns back if this direction leaves the map or is blocked."""
    for tried in (direction, (direction + 3) % 6):
        space = around(start)[tried]
        while space in state.board.water:
            space = around(space)[tried]
        holder = state.holder(space)
        if space in state.board.lands and (
            holder is None or not any(moments.repels_barbarians.ask(state, holder, space))
        ):
            return space
    return None
