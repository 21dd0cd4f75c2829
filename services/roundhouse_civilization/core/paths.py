"""Where a figure can go."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from roundhouse_civilization.core import moments, survey
from roundhouse_civilization.core.moments import Purpose
from roundhouse_civilization.hexes import Space, around
from roundhouse_civilization.state import Figure, State

Path = tuple[Space, ...]
"""From where the figure stands, or from the city that it leaves."""


class Obstacle(NamedTuple):
    """Something that an army must attack if it stops there."""

    kind: str
    """barbarian, city_state, fort, capital, city, token, army or caravan."""
    seat: int | None = None
    figure: Figure | None = None


def obstacles(state: State, seat: int, space: Space) -> list[Obstacle]:
    found = [Obstacle("barbarian")] if space in state.barbarians.values() else []
    land, city, token = state.board.lands[space], state.cities.get(space), state.tokens.get(space)
    if city and city.seat != seat:
        found.append(Obstacle("capital" if city.capital else "city", city.seat))
    elif token and token.seat != seat:
        found.append(Obstacle("token", token.seat))
    elif not city and land.fort:
        found.append(Obstacle("fort"))
    elif not city and land.city_state and space not in survey.borrowed_cities(state, seat):
        found.append(Obstacle("city_state"))
    return found + [Obstacle(f.kind, f.seat, f) for f in survey.figures_at(state, space) if f.seat != seat]


def targets(state: State, seat: int, space: Space) -> list[Obstacle]:
    """A barbarian must be the target."""
    found, protected = obstacles(state, seat, space), survey.protected_from(state, seat)
    if found and found[0].kind == "barbarian":
        return found[:1]
    return [obstacle for obstacle in found if obstacle.seat not in protected]


def army_may_rest(state: State, seat: int, space: Space) -> bool:
    return not obstacles(state, seat, space) and not survey.free_city_state(state, space)


def is_market(state: State, seat: int, space: Space) -> bool:
    """A caravan that enters it arrives."""
    return any(
        obstacle.kind in ("city_state", "city", "capital") for obstacle in obstacles(state, seat, space)
    )


def starting_points(state: State, figure: Figure) -> set[Space]:
    capital = survey.capital_of(state, figure.seat)
    starts = {*survey.mature(state, figure.seat), *([capital] if capital else [])}
    return starts.union(*moments.starting_points.ask(state, figure.seat, figure))


def destinations(
    state: State, figure: Figure, movement: int, barred: Collection[Space] = ()
) -> dict[Space, Path]:
    """Each space where the figure could stop next, with a shortest way there."""
    seat, lands, here = figure.seat, state.board.lands, state.figures[figure]
    entry = _army_entry if figure.kind == "army" else _caravan_entry
    difficulty, slot = survey.difficulty(state, seat, Purpose.MOVE), state.current.slot
    afloat = state.current.card.over_water or moments.crosses_water.held(state, seat)
    has_shortcuts = moments.shortcuts.owners(state, seat)

    frontier: list[Path] = (
        [(here,)] if here else [(start,) for start in sorted(starting_points(state, figure))]
    )
    found = {} if here else {path[0]: path for path in frontier if entry(state, seat, path[0])[0]}
    seen = {path[0] for path in frontier}.union(barred, () if afloat else state.board.water)
    for path in frontier:
        if len(path) > movement:
            break
        onward: Iterable[Space] = around(path[-1])
        if has_shortcuts:
            onward = sorted(set(onward).union(*moments.shortcuts.ask(state, seat, figure, path[-1])))
        for space in onward:
            if space not in seen and space in lands:
                seen.add(space)
                may_stop, may_pass = (
                    entry(state, seat, space) if difficulty(space) <= slot else (False, False)
                )
                if may_stop:
                    found[space] = (*path, space)
                if may_pass:
                    frontier.append((*path, space))
    return found


def _army_entry(state: State, seat: int, space: Space) -> tuple[bool, bool]:
    """Whether it may stop there, attacking if it must, and whether it may pass."""
    found = obstacles(state, seat, space)
    if not found:
        return not survey.free_city_state(state, space), True
    reinforced = space in state.tokens and state.tokens[space].reinforced
    kinds = ("reinforced_token" if one.kind == "token" and reinforced else one.kind for one in found)
    return bool(targets(state, seat, space)), all(
        any(moments.passes.ask(state, seat, kind)) for kind in kinds
    )


def _caravan_entry(state: State, seat: int, space: Space) -> tuple[bool, bool]:
    kinds = {obstacle.kind for obstacle in obstacles(state, seat, space)}
    if "barbarian" in kinds and not moments.overruns_barbarians.held(state, seat):
        return False, False
    if not kinds.isdisjoint(("city_state", "city", "capital")):
        return space not in state.turn.arrivals, False
    return True, kinds.isdisjoint(("barbarian", "fort"))
