"""Placing, reinforcing and exchanging control tokens."""

import inspect
from collections.abc import Callable, Iterable, Iterator

from roundhouse_civilization.rules.components import ANY_TERRAIN
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.control import notify_victim, replace_piece
from roundhouse_civilization.rules.core.moments import Purpose
from roundhouse_civilization.rules.core.options import done, each_space
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision
from roundhouse_civilization.rules.core.trade import spend_for_one_more
from roundhouse_civilization.rules.core.triggers import trigger
from roundhouse_civilization.rules.hexes import Space, around, next_to, write_space
from roundhouse_civilization.rules.state import State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events

Area = Callable[[State, int, Space], Iterable[Space]]
_AREAS: dict[str, Area] = {}
CENTRELESS_AREAS: set[str] = set()
"""The areas that ignore their `space` argument."""


def area(spaces: Area) -> str:
    """Decorator: register a function that lists spaces for tokens, and return a name for tasks to store."""
    _AREAS[spaces.__name__] = spaces
    if "space" not in inspect.signature(spaces).parameters:
        CENTRELESS_AREAS.add(spaces.__name__)
    return spaces.__name__


@area
def next_to_cities(state: State, seat: int, _: Space) -> Iterable[Space]:
    return next_to(queries.cities_of(state, seat))


@area
def next_to_friendly(state: State, seat: int, _: Space) -> Iterable[Space]:
    return next_to(queries.friendly(state, seat))


@area
def next_to_space(state: State, seat: int, space: Space) -> Iterable[Space]:
    return around(space)


@decision(Words("civ.ask.place_tokens", "Place a control token."), optional=True)
def place_tokens(
    state: State,
    seat: int,
    count: int,
    kind: str,
    slot: int = ANY_TERRAIN,
    space: Space = (0, 0),
    terrain: str = "",
    reinforced: bool = False,
    extendable: bool = False,
) -> Iterator[Option]:
    """Place up to `count` tokens in the area `kind` around `space`, on terrain no harder than `slot`."""
    if count > 0 or extendable:
        allowed = set(_AREAS[kind](state, seat, space)).union(*moments.token_sites.ask(state, seat))
        sites = placeable(state, seat, allowed.difference(state.tokens), slot)
        if terrain:
            sites = [site for site in sites if state.board.lands[site].terrain == terrain]
        rest = place_tokens(seat, count - 1, kind, slot, space, terrain, reinforced, extendable)
        if count > 0:
            label = Words("civ.pick.place_token", "Place a control token on the {terrain} at {at}")
            yield from each_space(state, sites, label, lambda site: (put_token(seat, site, reinforced), rest))
        elif sites:
            yield from spend_for_one_more(state, seat, rest.with_arguments(count=1))


def placeable(state: State, seat: int, spaces: Iterable[Space], slot: int) -> list[Space]:
    """The spaces that could take a token, ignoring any token already there."""
    difficulty = queries.difficulty(state, seat, Purpose.PLACE)
    return [
        space
        for space in queries.open_land(state, seat, spaces)
        if difficulty(space) <= slot and (seat, space) not in state.turn.cleared
    ]


@action
def put_token(state: State, seat: int, space: Space, reinforced: bool = False, kind: str = "") -> StepResult:
    """Place a control token, or the district `kind`, which may replace the player's own token."""
    if not kind and not queries.tokens_left(state, seat):
        yield reuse_token(seat, (put_token(seat, space, reinforced),))
        return
    displaced = state.tokens.get(space)
    placed = events.TokenPlaced(seat=seat, space=write_space(space), district=kind, reinforced=reinforced)
    yield from replace_piece(state, space, [placed])
    if resource := state.resources.get(space):
        yield events.ResourceChanged(seat=seat, resource=resource, change=1, space=write_space(space))
    if displaced:
        yield from trigger(moments.token_displaced, state, seat, space, displaced)
    yield from trigger(moments.token_placed, state, seat, space)


@decision(Words("civ.ask.reuse_token", "You have no control token left. Take one off the map?"))
def reuse_token(state: State, seat: int, tasks: tuple[Task, ...]) -> Iterator[Option]:
    """Free a token for the first of `tasks`. If the player declines, the other tasks run instead."""

    def take_off(space: Space) -> StepResult:
        yield from replace_piece(state, space, reused=True)
        yield tasks[0]

    ordinary = [space for space in queries.tokens_of(state, seat) if not state.tokens[space].district]
    yield from each_space(state, ordinary, Words("civ.pick.reuse_token", "Take the token off {at}"), take_off)
    yield done(*tasks[1:])


@action
def exchange_token(state: State, seat: int, space: Space, in_combat: bool = False) -> StepResult:
    """Replace a rival's token with the player's, which does not count as placing one.

    A token beaten in combat is removed even if the attacker has none to put there.
    """
    rival = state.holder(space)
    if space not in state.tokens or rival == seat:
        return
    if not queries.tokens_left(state, seat):
        otherwise = [destroy_piece(seat, space, in_combat)] if in_combat else []
        yield reuse_token(seat, (exchange_token(seat, space, in_combat), *otherwise))
        return
    yield from replace_piece(state, space, [events.TokenPlaced(seat=seat, space=write_space(space))])
    yield from () if in_combat else notify_victim(state, seat, rival)


@action
def destroy_piece(state: State, seat: int, space: Space, in_combat: bool = False) -> StepResult:
    """Remove a token or a city. In a combat the victim's effects trigger later, when the combat ends."""
    victim = state.holder(space)
    yield from replace_piece(state, space)
    yield from () if in_combat else notify_victim(state, seat, victim)


def flip(state: State, space: Space, reinforced: bool) -> events.TokenFlipped:
    return events.TokenFlipped(seat=state.tokens[space].seat, space=write_space(space), reinforced=reinforced)


def unreinforced(state: State, seat: int) -> set[Space]:
    return {space for space, token in state.tokens.items() if token.seat == seat and not token.reinforced}


def reinforce_options(state: State, spaces: Iterable[Space], *then: Task) -> Iterator[Option]:
    label = Words("civ.pick.reinforce", "Reinforce the token at {at}")
    return each_space(state, spaces, label, lambda space: (flip(state, space, True), *then))


@decision(Words("civ.ask.reinforce", "Reinforce a control token."), optional=True)
def reinforce(state: State, seat: int, count: int) -> Iterator[Option]:
    """Reinforce up to `count` tokens with a growth card, and one more for each trade token spent."""
    if spaces := unreinforced(state, seat):
        if count:
            yield from reinforce_options(state, spaces, reinforce(seat, count - 1))
        else:
            yield from spend_for_one_more(state, seat, reinforce(seat, 1))


@decision(Words("civ.ask.reinforce", "Reinforce a control token."), optional=True)
def reinforce_one(state: State, seat: int, kind: str, space: Space = (0, 0)) -> Iterator[Option]:
    return reinforce_options(state, unreinforced(state, seat).intersection(_AREAS[kind](state, seat, space)))
