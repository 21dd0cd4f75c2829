"""Placing districts, and using their abilities."""

from collections.abc import Iterator

from roundhouse_civilization.rules.components import DISTRICTS
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.options import each_component, each_space, named_option
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision
from roundhouse_civilization.rules.core.tokens import placeable, put_token, reinforce, unreinforced
from roundhouse_civilization.rules.core.triggers import trigger_of
from roundhouse_civilization.rules.hexes import Space, next_to
from roundhouse_civilization.rules.state import State, Task, Token
from roundhouse_kernel.messages import Words


@decision(Words("civ.ask.district_or_reinforce", "Place a district, or reinforce?"))
def district_or_reinforce(state: State, seat: int, tasks: tuple[Task, ...] = ()) -> Iterator[Option]:
    """A growth card's choice. `tasks` follow the district choice, even if no district can be placed.

    Trade tokens may be spent to reinforce after either choice.
    """
    if tasks or (_unplaced(state, seat) and _sites(state, seat)):
        label = Words("civ.label.district", "Place a district")
        yield named_option("district", label, pick_district(seat), *tasks, reinforce(seat, 0))
    if unreinforced(state, seat):
        label = Words("civ.label.reinforce", "Reinforce up to {count} tokens", count=state.current.slot)
        yield named_option("reinforce", label, reinforce(seat, state.current.slot))


@decision(Words("civ.ask.pick_district", "Which district?"), optional=True)
def pick_district(state: State, seat: int) -> Iterator[Option]:
    if _sites(state, seat):
        label = Words("civ.pick.district", "Place the {name}")
        yield from each_component(_unplaced(state, seat), label, lambda kind: [place_district(seat, kind)])


@decision(Words("civ.ask.place_district", "Where does the district go?"))
def place_district(state: State, seat: int, kind: str) -> Iterator[Option]:
    label = Words("civ.pick.place_district", "Place the district on the {terrain} at {at}")
    return each_space(state, _sites(state, seat), label, lambda site: [put_token(seat, site, kind=kind)])


@action
def use_district(state: State, seat: int, kind: str) -> StepResult:
    """Use the ability of the district `kind`, if the district is still on the map."""
    space = queries.districts_of(state, seat).get(kind)
    return trigger_of(kind, moments.district_ability.ask_of(kind, state, seat, space)) if space else ()


def district_friendly(state: State, seat: int) -> set[Space]:
    """The spaces that count as friendly for a district's ability."""
    return set(queries.friendly(state, seat)).union(*moments.district_friendly_spaces.ask(state, seat))


def _unplaced(state: State, seat: int) -> list[str]:
    placed = queries.districts_of(state, seat)
    return [kind for kind in DISTRICTS if kind not in placed]


def _sites(state: State, seat: int) -> list[Space]:
    replaceable = (None, Token(seat), Token(seat, True))
    near = [
        space for space in next_to(queries.cities_of(state, seat)) if state.tokens.get(space) in replaceable
    ]
    return placeable(state, seat, near, state.current.slot)
