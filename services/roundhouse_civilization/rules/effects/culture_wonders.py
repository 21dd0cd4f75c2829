"""The culture world wonders."""

from collections.abc import Iterable, Iterator

from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.cities import annex_options
from roundhouse_civilization.rules.core.moments import Owner
from roundhouse_civilization.rules.core.options import each_space
from roundhouse_civilization.rules.core.steps import Option, decision, stored_as
from roundhouse_civilization.rules.core.tokens import (
    destroy_piece,
    exchange_token,
    next_to_cities,
    next_to_space,
    place_tokens,
    reinforce_one,
)
from roundhouse_civilization.rules.hexes import Space, next_to
from roundhouse_civilization.rules.state import State, Task
from roundhouse_kernel.messages import Words


@moments.token_placed.of("stonehenge")
def _(state: State, owner: Owner, space: Space) -> Task | None:
    on_hills = state.board.lands[space].terrain == "hills"
    return place_tokens(owner.seat, 6, next_to_space, space=space, terrain="hills") if on_hills else None


@moments.turn_start.of("hanging_gardens")
def _(state: State, owner: Owner) -> Task | None:
    return place_tokens(owner.seat, 1, next_to_cities, slot=4)


@moments.turn_start.of("colosseum")
def _(state: State, owner: Owner) -> Task | None:
    return reinforce_one(owner.seat, next_to_cities)


@moments.shift.of("taj_mahal")
def _(state: State, owner: Owner, position: int) -> int:
    type = state.players[owner.seat].row[position].card.type
    return sum(wonder.type == type for wonder in queries.wonders_of(state, owner.seat))


@moments.turn_start.starts("forbidden_city")
@decision(Words("civ.ask.banish_token", "Destroy a rival control token?"), optional=True)
@stored_as("banish_token")
def destroy_adjacent_token(state: State, seat: int) -> Iterator[Option]:
    exposed = queries.destroyable_tokens(state, seat, next_to(queries.friendly(state, seat)))
    label = Words("civ.pick.banish_token", "Destroy the token at {at}")
    return each_space(state, exposed, label, lambda space: [destroy_piece(seat, space)])


@moments.token_sites.of("chichen_itza")
def _(state: State, owner: Owner) -> Iterable[Space]:
    forests = {space for space, land in state.board.lands.items() if land.terrain == "forest"}
    remote = forests - next_to(queries.cities_of(state, owner.seat))
    return [space for space in remote if queries.is_empty_land(state, space)]


@moments.maturity_allies.of("sydney_opera_house")
def _(state: State, owner: Owner) -> Iterable[int]:
    return state.rivals(owner.seat)


@moments.on_build.starts("cristo_redentor")
@moments.on_capture.starts("cristo_redentor")
@decision(Words("civ.ask.annex", "Take over a rival city?"), optional=True)
@stored_as("convert_city")
def annex_near_wonder(state: State, seat: int, space: Space) -> Iterator[Option]:
    return annex_options(state, seat, [space], steps=3)


@moments.turn_start.starts("eiffel_tower")
@decision(Words("civ.ask.point_at_token", "Point at two control tokens of one rival?"), optional=True)
def point_at_token(state: State, seat: int) -> Iterator[Option]:
    by_rival = (_exchangeable(state, seat, rival) for rival in state.rivals(seat))
    spaces = [space for tokens in by_rival if len(tokens) > 1 for space in tokens]
    label = Words("civ.pick.point_at", "Point at the token at {at}")
    return each_space(state, spaces, label, lambda space: [point_at_another(seat, space)])


@decision(Words("civ.ask.point_at_another", "Point at a second token of that rival."))
def point_at_another(state: State, seat: int, space: Space) -> Iterator[Option]:
    rival = state.tokens[space].seat
    others = set(_exchangeable(state, seat, rival)) - {space}
    label = Words("civ.pick.point_at", "Point at the token at {at}")
    return each_space(state, others, label, lambda other: [yield_token(rival, seat, (space, other))])


@decision(Words("civ.ask.yield_token", "Which of the two tokens do you give up?"))
def yield_token(state: State, seat: int, rival: int, trail: tuple[Space, ...]) -> Iterator[Option]:
    label = Words("civ.pick.yield_token", "Give up the token at {at}")
    return each_space(state, trail, label, lambda space: [exchange_token(rival, space)])


def _exchangeable(state: State, seat: int, rival: int) -> list[Space]:
    return queries.destroyable_tokens(state, seat, queries.tokens_of(state, rival))
