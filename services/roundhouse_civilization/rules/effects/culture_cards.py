"""The culture cards."""

from collections.abc import Iterator

from roundhouse_civilization.rules.components import FIFTH_SLOT
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.cities import annex_options
from roundhouse_civilization.rules.core.control import replace_piece
from roundhouse_civilization.rules.core.moments import Owner
from roundhouse_civilization.rules.core.options import each_space
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision, stored_as
from roundhouse_civilization.rules.core.tokens import (
    exchange_token,
    flip,
    next_to_cities,
    next_to_friendly,
    place_tokens,
)
from roundhouse_civilization.rules.core.trade import gain_trade
from roundhouse_civilization.rules.hexes import Space, around, next_to, write_space
from roundhouse_civilization.rules.state import State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events


def _main_placement(state: State, seat: int, where: str = next_to_cities) -> Task:
    count = state.current.card.tokens + sum(moments.culture_tokens.ask(state, seat))
    return place_tokens(seat, count, where, state.current.slot, extendable=True)


@moments.resolution.of("early_empire")
def _(state: State, owner: Owner) -> StepResult:
    yield _main_placement(state, owner.seat)


@moments.resolution.of("drama_and_poetry")
def _(state: State, owner: Owner) -> StepResult:
    return _main_placement(state, owner.seat), slide_token(owner.seat)


@decision(Words("civ.ask.slide_token", "Slide one of your control tokens?"), optional=True)
def slide_token(state: State, seat: int) -> Iterator[Option]:
    movable = [space for space in queries.tokens_of(state, seat) if any(_room_beside(state, seat, space))]
    label = Words("civ.pick.slide_token", "Slide the token at {at}")
    return each_space(state, movable, label, lambda space: [slide_to(seat, space)])


@decision(Words("civ.ask.slide_to", "Where does the token go?"))
def slide_to(state: State, seat: int, space: Space) -> Iterator[Option]:
    def slide(to: Space) -> StepResult:
        token = state.tokens[space]
        yield from replace_piece(state, space)
        yield events.TokenPlaced(
            seat=seat, space=write_space(to), district=token.district, reinforced=token.reinforced
        )

    label = Words("civ.pick.slide_to", "Slide it to the {terrain} at {at}")
    return each_space(state, _room_beside(state, seat, space), label, slide)


def _room_beside(state: State, seat: int, space: Space) -> Iterator[Space]:
    return (
        to
        for to in around(space)
        if queries.is_empty_land(state, to) and (seat, to) not in state.turn.cleared
    )


@moments.resolution.of("civil_service")
def _(state: State, owner: Owner) -> StepResult:
    yield _main_placement(state, owner.seat)
    yield place_tokens(owner.seat, 1, next_to_friendly, state.current.slot)


@moments.resolution.of("mass_media")
def _(state: State, owner: Owner) -> StepResult:
    return _main_placement(state, owner.seat), weaken_or_take_token(owner.seat)


@decision(Words("civ.ask.sway_token", "Weaken or take over a rival control token?"), optional=True)
@stored_as("sway_token")
def weaken_or_take_token(state: State, seat: int) -> Iterator[Option]:
    near = queries.rival_tokens(state, seat, next_to(next_to(queries.friendly(state, seat))))
    reinforced = [space for space in near if state.tokens[space].reinforced]
    plain = [space for space in near if space not in reinforced and queries.can_destroy(state, seat, space)]
    label = Words("civ.pick.weaken", "Take the reinforcement from the token at {at}")
    yield from each_space(state, reinforced, label, lambda space: [flip(state, space, reinforced=False)])
    label = Words("civ.pick.exchange", "Exchange the token at {at} for yours")
    yield from each_space(state, plain, label, lambda space: [exchange_token(seat, space)])


@moments.resolution.of("radio")
def _(state: State, owner: Owner) -> StepResult:
    yield _main_placement(state, owner.seat)
    if state.current.slot == FIFTH_SLOT:
        yield annex_near_cities(owner.seat)


@decision(Words("civ.ask.annex", "Take over a rival city?"), optional=True)
@stored_as("broadcast")
def annex_near_cities(state: State, seat: int) -> Iterator[Option]:
    return annex_options(state, seat, queries.cities_of(state, seat), steps=4)


@moments.resolution.of("humanism")
def _(state: State, owner: Owner) -> StepResult:
    return _main_placement(state, owner.seat, next_to_friendly), gain_trade_for_mature_cities(owner.seat)


@action
@stored_as("reward_maturity")
def gain_trade_for_mature_cities(state: State, seat: int) -> StepResult:
    yield gain_trade(seat, len(queries.mature(state, seat)))


@moments.resolution.of("state_workforce")
def _(state: State, owner: Owner) -> StepResult:
    yield _main_placement(state, owner.seat)
    if state.current.slot == FIFTH_SLOT:
        yield place_tokens(owner.seat, 1, next_to_friendly, terrain="mountains")
