"""The event dial."""

from collections.abc import Iterator

from roundhouse_civilization.rules.components import GOVERNMENTS, SLOTS
from roundhouse_civilization.rules.core import barbarians, queries
from roundhouse_civilization.rules.core.districts import use_district
from roundhouse_civilization.rules.core.industry import next_wonder
from roundhouse_civilization.rules.core.options import each_card
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision
from roundhouse_civilization.rules.core.triggers import order_effects
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events


@action
def resolve_icon(state: State, kind: str) -> StepResult:
    yield events.DialTurned(icon=kind)
    match kind:
        case "barbarian_move":
            yield from barbarians.move_barbarians(state)
        case "barbarian_spawn":
            yield from barbarians.spawn(state)
        case "districts":
            yield from map(use_districts, state.clockwise_from(state.first))
        case "government":
            yield from map(choose_government, state.clockwise_from(state.first))
        case "wonder_ageing":
            for type, wonder in state.on_offer.items():
                yield next_wonder(state, type) if wonder in state.aged else events.WonderAged(wonder=wonder)


@action
def use_districts(state: State, seat: int) -> StepResult:
    kinds = sorted(queries.districts_of(state, seat))
    yield order_effects(seat, tuple(use_district(seat, kind).with_source(kind) for kind in kinds))


@decision(Words("civ.ask.choose_government", "Adopt a government?"), optional=True)
def choose_government(state: State, seat: int) -> Iterator[Option]:
    row = state.players[seat].row
    return each_card(
        state,
        seat,
        [position for position, held in enumerate(row) if SLOTS[position] == 1 and not held.government],
        Words("civ.pick.government", "Put a government on {name}"),
        lambda at: [
            events.GovernmentChosen(seat=seat, position=at, government=GOVERNMENTS[row[at].card.type].id)
        ],
    )
