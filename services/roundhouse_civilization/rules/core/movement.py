"""Moving caravans and armies, and a caravan's arrival."""

from collections.abc import Iterator
from typing import NamedTuple

from roundhouse_civilization.rules.components import CITY_STATES
from roundhouse_civilization.rules.core import moments, survey
from roundhouse_civilization.rules.core.choices import done, each_figure, each_space, named
from roundhouse_civilization.rules.core.combat import pick_target
from roundhouse_civilization.rules.core.control import defeat_barbarian
from roundhouse_civilization.rules.core.diplomacy import befriend_city_state, befriend_rival
from roundhouse_civilization.rules.core.exploration import can_explore_from, explore
from roundhouse_civilization.rules.core.moments import Arrival
from roundhouse_civilization.rules.core.paths import Path, destinations
from roundhouse_civilization.rules.core.play import Option, Outcome, action, decision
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
    """Each of those still to move gets `count` movement."""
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
    offers = zip(
        moments.second_movers.owners(state, seat), moments.second_movers.ask(state, seat), strict=True
    )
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
    """It may always stay, so one space nearby makes a choice."""
    if figure not in state.figures:
        return False
    return bool(reach(state, figure, count, trail, position, horizon=1 if state.figures[figure] else 0).ways)


@decision(Words("civ.ask.travel", "Where does the figure go?"), surely_open=_can_step)
def travel(
    state: State,
    seat: int,
    figure: Figure,
    count: int,
    trail: Path = (),
    explored: bool = False,
    position: int = 0,
) -> Iterator[Option]:
    """It may go on after each stop while movement is left. `position` is where on the trail it explored."""
    if figure not in state.figures:
        return
    tireless, movement, ways, encounters = reach(state, figure, count, trail, position)
    here = state.figures[figure]

    def go(space: Space) -> Outcome:
        path, steps = ways[space], 0 if tireless else len(ways[space]) - 1
        yield from _draw_on_shared(state, figure, steps - count)
        yield events.FigureMoved(figure=figure.message(), space=write_space(space))
        onward = travel(seat, figure, max(0, count - steps), (*trail[:-1], *path), explored, position)
        if figure.kind == "army":
            yield pick_target(seat, figure, (*trail[:-1], *path)) if space in encounters else onward
            return
        yield overrun(seat, space)
        if space in encounters:
            yield arrive(seat, figure, space)
        elif not survey.is_free_fort(state, space):
            yield onward

    if figure.kind == "army":
        yield from each_space(state, encounters, Words("civ.pick.attack", "Attack the {terrain} at {at}"), go)
    else:
        yield from each_space(state, encounters, Words("civ.pick.trade", "Trade at {at}"), go)
    yield from each_space(
        state, ways.keys() - encounters, Words("civ.pick.go", "Move to the {terrain} at {at}"), go
    )
    if here and movement and not explored and can_explore_from(state, here):
        walked = trail or (here,)
        after = travel(seat, figure, count if tireless else max(0, count - 1), walked, True, len(walked) - 1)
        paying = [] if tireless else _draw_on_shared(state, figure, 1 - count)
        first = trigger(moments.exploring, state, seat, figure, here)
        yield named(
            "explore", Words("civ.label.explore", "Explore"), *paying, *first, explore(seat, here), after
        )
    yield done(label=Words("civ.label.stay", "Stay"))


class Reach(NamedTuple):
    tireless: bool
    movement: int
    ways: dict[Space, Path]
    encounters: set[Space]
    """Where an army would attack, or a caravan arrive."""


def reach(
    state: State, figure: Figure, count: int, trail: Path, position: int, horizon: int = _UNLIMITED
) -> Reach:
    """The search goes no further than `horizon` steps."""
    tireless = any(moments.tireless.ask(state, figure.seat, figure))
    movement = (
        _UNLIMITED if tireless else count + sum(moments.shared_movement.ask(state, figure.seat, figure))
    )
    barred = trail[position + 1 :] if tireless else ()
    return Reach(tireless, movement, *destinations(state, figure, min(movement, horizon), barred))


def _draw_on_shared(state: State, figure: Figure, needed: int) -> list[events.AbilityUsed]:
    owners = moments.shared_movement.owners(state, figure.seat) if needed > 0 else []
    return [events.AbilityUsed(seat=figure.seat, source=owner.source, amount=needed) for owner in owners[:1]]


@action
def overrun(state: State, seat: int, space: Space) -> Outcome:
    for letter in survey.barbarians_at(state, space):
        yield from defeat_barbarian(state, seat, letter)


@action
def arrive(state: State, seat: int, figure: Figure, space: Space) -> Outcome:
    yield events.CaravanArrived(figure=figure.message(), space=write_space(space))
    city = state.cities.get(space)
    if city:
        yield from (gain_trade(seat, ARRIVAL_TRADE), befriend_rival(seat, city.seat))
    else:
        id = state.board.lands[space].city_state
        yield from (gain_trade(seat, ARRIVAL_TRADE, CITY_STATES[id].type), befriend_city_state(seat, id))
    yield after_arrival(seat, space)


@action
def after_arrival(state: State, seat: int, space: Space) -> Outcome:
    """A step of its own, so that a diplomacy card just taken has its say."""
    city = state.cities.get(space)
    return trigger(
        moments.arrived, state, seat, Arrival(space, *city) if city else Arrival(space, None, False)
    )
