"""Moving caravans and armies, and a caravan's arrival."""

from collections.abc import Iterator
from typing import NamedTuple

from roundhouse_civilization.rules.components import CITY_STATES
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.combat import pick_target
from roundhouse_civilization.rules.core.control import defeat_barbarian
from roundhouse_civilization.rules.core.diplomacy import take_city_state_diplomacy, take_rival_diplomacy
from roundhouse_civilization.rules.core.exploration import can_explore_from, explore
from roundhouse_civilization.rules.core.moments import Arrival
from roundhouse_civilization.rules.core.options import done, each_figure, each_space, named_option
from roundhouse_civilization.rules.core.paths import Path, destinations
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision, stored_as
from roundhouse_civilization.rules.core.trade import gain_trade
from roundhouse_civilization.rules.core.triggers import trigger
from roundhouse_civilization.rules.hexes import Space, write_space
from roundhouse_civilization.rules.state import Figure, State
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events

ARRIVAL_TRADE = 2
_UNLIMITED = 999


@decision(Words("civ.ask.move_figures", "Which figure moves next?"))
def move_figures(state: State, seat: int, count: int, figures: tuple[Figure, ...] = ()) -> Iterator[Option]:
    """Choose which of `figures` moves next. Each gets `count` points of movement."""
    waiting = [figure for figure in figures if figure in state.figures]
    yield from each_figure(
        state,
        waiting,
        Words("civ.pick.move_figure", "Move the {name} on {at}"),
        lambda figure: (
            travel(seat, figure, count),
            move_figures(seat, count, tuple(f for f in waiting if f != figure)),
        ),
    )
    offers = zip(moments.extra_movers.owners(state, seat), moments.extra_movers.ask(state, seat), strict=True)
    again = {figure: owner.source for owner, movers in offers for figure in movers if figure not in waiting}
    yield from each_figure(
        state,
        again,
        Words("civ.pick.move_again", "Send the defeated {name} out again"),
        lambda figure: (
            events.AbilityUsed(seat=seat, source=again[figure], amount=1),
            travel(seat, figure, count),
            move_figures(seat, count, figures),
        ),
    )
    if again and not waiting:
        yield done()


def _can_step(
    state: State, figure: Figure, count: int, trail: Path = (), position: int = 0, **_: object
) -> bool:
    """Whether a figure has a choice. It may always stay, so one reachable space is enough."""
    if figure not in state.figures:
        return False
    return bool(
        move_range(state, figure, count, trail, position, max_steps=1 if state.figures[figure] else 0).paths
    )


@decision(Words("civ.ask.travel", "Where does the figure go?"), has_choice=_can_step)
def travel(
    state: State,
    seat: int,
    figure: Figure,
    count: int,
    trail: Path = (),
    explored: bool = False,
    position: int = 0,
) -> Iterator[Option]:
    """Move a figure, which may go on after each stop while it has movement left.

    `trail` is the path so far, and `position` is the index on it at which the figure explored.
    """
    if figure not in state.figures:
        return
    unlimited, movement, paths, encounters = move_range(state, figure, count, trail, position)
    here = state.figures[figure]

    def go(space: Space) -> StepResult:
        path, steps = paths[space], 0 if unlimited else len(paths[space]) - 1
        yield from _use_shared_movement(state, figure, steps - count)
        yield events.FigureMoved(figure=figure.message(), space=write_space(space))
        onward = travel(seat, figure, max(0, count - steps), (*trail[:-1], *path), explored, position)
        if figure.kind == "army":
            yield pick_target(seat, figure, (*trail[:-1], *path)) if space in encounters else onward
            return
        yield defeat_barbarians_at(seat, space)
        if space in encounters:
            yield arrive(seat, figure, space)
        elif not queries.is_free_fort(state, space):
            yield onward

    if figure.kind == "army":
        yield from each_space(state, encounters, Words("civ.pick.attack", "Attack the {terrain} at {at}"), go)
    else:
        yield from each_space(state, encounters, Words("civ.pick.trade", "Trade at {at}"), go)
    yield from each_space(
        state, paths.keys() - encounters, Words("civ.pick.go", "Move to the {terrain} at {at}"), go
    )
    if here and movement and not explored and can_explore_from(state, here):
        walked = trail or (here,)
        after = travel(seat, figure, count if unlimited else max(0, count - 1), walked, True, len(walked) - 1)
        paying = [] if unlimited else _use_shared_movement(state, figure, 1 - count)
        first = trigger(moments.exploring, state, seat, figure, here)
        yield named_option(
            "explore", Words("civ.label.explore", "Explore"), *paying, *first, explore(seat, here), after
        )
    yield done(label=Words("civ.label.stay", "Stay"))


class MoveRange(NamedTuple):
    unlimited: bool
    movement: int
    paths: dict[Space, Path]
    encounters: set[Space]
    """The spaces at which an army would attack, or a caravan would trade."""


def move_range(
    state: State, figure: Figure, count: int, trail: Path, position: int, max_steps: int = _UNLIMITED
) -> MoveRange:
    """Where a figure can go with `count` points of movement, searching at most `max_steps` spaces away."""
    unlimited = any(moments.unlimited_movement.ask(state, figure.seat, figure))
    if unlimited:
        movement, barred = _UNLIMITED, trail[position + 1 :]
    else:
        movement, barred = count + sum(moments.shared_movement.ask(state, figure.seat, figure)), ()
    return MoveRange(unlimited, movement, *destinations(state, figure, min(movement, max_steps), barred))


def _use_shared_movement(state: State, figure: Figure, needed: int) -> list[events.AbilityUsed]:
    owners = moments.shared_movement.owners(state, figure.seat) if needed > 0 else []
    return [events.AbilityUsed(seat=figure.seat, source=owner.source, amount=needed) for owner in owners[:1]]


@action
@stored_as("overrun")
def defeat_barbarians_at(state: State, seat: int, space: Space) -> StepResult:
    for letter in queries.barbarians_at(state, space):
        yield from defeat_barbarian(state, seat, letter)


@action
def arrive(state: State, seat: int, figure: Figure, space: Space) -> StepResult:
    yield events.CaravanArrived(figure=figure.message(), space=write_space(space))
    city = state.cities.get(space)
    if city:
        yield from (gain_trade(seat, ARRIVAL_TRADE), take_rival_diplomacy(seat, city.seat))
    else:
        id = state.board.lands[space].city_state
        yield gain_trade(seat, ARRIVAL_TRADE, CITY_STATES[id].type)
        yield take_city_state_diplomacy(seat, id)
    yield after_arrival(seat, space)


@action
def after_arrival(state: State, seat: int, space: Space) -> StepResult:
    """Trigger arrival effects. This is a separate step so that a diplomacy card just taken triggers too."""
    city = state.cities.get(space)
    return trigger(
        moments.arrived, state, seat, Arrival(space, *city) if city else Arrival(space, None, False)
    )
