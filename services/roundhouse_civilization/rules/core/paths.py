"""Pathfinding for caravans and armies."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.moments import Purpose
from roundhouse_civilization.rules.hexes import Space, around
from roundhouse_civilization.rules.state import Figure, State

Path = tuple[Space, ...]
"""The spaces of a move, starting where the figure stands or at the city that it leaves."""


class Obstacle(NamedTuple):
    """Something that an army must attack if it stops there."""

    kind: str
    """barbarian, city_state, fort, capital, city, token, army or caravan."""
    seat: int | None = None
    figure: Figure | None = None


class EntryRule(NamedTuple):
    """Whether a figure may stop on a space or pass through it."""

    may_stop: bool
    may_pass: bool
    encounter: bool = False
    """Whether stopping there is an attack for an army, or an arrival to trade for a caravan."""


_CLEAR, _CLOSED = EntryRule(True, True), EntryRule(False, False)


def obstacles(state: State, seat: int, space: Space) -> list[Obstacle]:
    found = [Obstacle("barbarian")] if space in state.barbarians.values() else []
    land, city, token = state.board.lands[space], state.cities.get(space), state.tokens.get(space)
    if city and city.seat != seat:
        found.append(Obstacle("capital" if city.capital else "city", city.seat))
    elif token and token.seat != seat:
        found.append(Obstacle("token", token.seat))
    elif not city and land.fort:
        found.append(Obstacle("fort"))
    elif not city and land.city_state and space not in queries.borrowed_cities(state, seat):
        found.append(Obstacle("city_state"))
    for figure in queries.figures_at(state, space):
        if figure.seat != seat:
            found.append(Obstacle(figure.kind, figure.seat, figure))
    return found


def _taken_spaces(state: State, seat: int) -> set[Space | None]:
    """Every space that may hold an obstacle. The search skips the entry checks for all others."""
    return {
        *state.barbarians.values(),
        *state.cities,
        *state.board.forts,
        *state.board.city_states.values(),
        *[space for space, token in state.tokens.items() if token.seat != seat],
        *[space for figure, space in state.figures.items() if figure.seat != seat],
    }


def targets(state: State, seat: int, space: Space) -> list[Obstacle]:
    return _targets_among(state, seat, obstacles(state, seat, space))


def _targets_among(state: State, seat: int, found: list[Obstacle]) -> list[Obstacle]:
    """The obstacles that may be attacked. If a barbarian is there, it must be the target."""
    if found and found[0].kind == "barbarian":
        return found[:1]
    protected = queries.protected_from(state, seat)
    return [obstacle for obstacle in found if obstacle.seat not in protected]


def army_may_rest(state: State, seat: int, space: Space) -> bool:
    return not obstacles(state, seat, space) and not queries.free_city_state(state, space)


def starting_points(state: State, figure: Figure) -> set[Space]:
    capital = queries.capital_of(state, figure.seat)
    starts = {*queries.mature(state, figure.seat), *([capital] if capital else [])}
    return starts.union(*moments.starting_points.ask(state, figure.seat, figure))


def destinations(
    state: State, figure: Figure, movement: int, barred: Collection[Space] = ()
) -> tuple[dict[Space, Path], set[Space]]:
    """A shortest path to each space where the figure could stop next, and the spaces with an encounter."""
    seat, lands, here = figure.seat, state.board.lands, state.figures[figure]
    if here and movement < 1:
        return {}, set()
    enter = _army_entry if figure.kind == "army" else _caravan_entry
    difficulty, slot = queries.difficulty(state, seat, Purpose.MOVE), state.current.slot
    crosses_water = state.current.card.over_water or moments.crosses_water.held(state, seat)
    has_shortcuts = moments.shortcuts.owners(state, seat)
    taken = _taken_spaces(state, seat)
    found: dict[Space, Path] = {}
    encounters: set[Space] = set()

    def arrive_by(path: Path) -> EntryRule:
        space = path[-1]
        entry = enter(state, seat, space) if space in taken else _CLEAR
        if entry.may_stop:
            found[space] = path
            if entry.encounter:
                encounters.add(space)
        return entry

    starts = [here] if here else sorted(starting_points(state, figure))
    frontier: list[Path] = [(start,) for start in starts]
    if not here:
        for path in frontier:
            arrive_by(path)
    seen = set(starts).union(barred, () if crosses_water else state.board.water)
    for path in frontier:
        if len(path) > movement:
            break
        onward: Iterable[Space] = around(path[-1])
        if has_shortcuts:
            onward = sorted(set(onward).union(*moments.shortcuts.ask(state, seat, figure, path[-1])))
        for space in onward:
            if space not in seen and space in lands:
                seen.add(space)
                if difficulty(space) <= slot and arrive_by(longer := (*path, space)).may_pass:
                    frontier.append(longer)
    return found, encounters


def _army_entry(state: State, seat: int, space: Space) -> EntryRule:
    found = obstacles(state, seat, space)
    if not found:
        return EntryRule(False, True) if queries.free_city_state(state, space) else _CLEAR
    may_pass = False
    if moments.passes.owners(state, seat):
        reinforced = space in state.tokens and state.tokens[space].reinforced
        kinds = ("reinforced_token" if one.kind == "token" and reinforced else one.kind for one in found)
        may_pass = all(any(moments.passes.ask(state, seat, kind)) for kind in kinds)
    return EntryRule(bool(_targets_among(state, seat, found)), may_pass, True)


def _caravan_entry(state: State, seat: int, space: Space) -> EntryRule:
    kinds = {obstacle.kind for obstacle in obstacles(state, seat, space)}
    if "barbarian" in kinds and not moments.overruns_barbarians.held(state, seat):
        return _CLOSED
    if not kinds.isdisjoint(("city_state", "city", "capital")):
        return EntryRule(space not in state.turn.arrivals, False, True)
    return EntryRule(True, kinds.isdisjoint(("barbarian", "fort")))
