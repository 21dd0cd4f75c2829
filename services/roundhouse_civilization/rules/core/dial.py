"""The event dial."""

from collections.abc import Callable, Iterator

from roundhouse_civilization.rules.components import GOVERNMENTS, SLOTS
from roundhouse_civilization.rules.core import barbarians, queries
from roundhouse_civilization.rules.core.districts import use_district
from roundhouse_civilization.rules.core.industry import next_wonder
from roundhouse_civilization.rules.core.options import done, each_card
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision
from roundhouse_civilization.rules.core.triggers import order_effects
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events


@action
def resolve_icon(state: State, kind: str) -> StepResult:
    yield events.DialTurned(icon=kind)
    yield from _ICONS[kind](state)


@action
def use_districts(state: State, seat: int) -> StepResult:
    kinds = sorted(queries.districts_of(state, seat))
    yield order_effects(seat, tuple(use_district(seat, kind)._replace(source=kind) for kind in kinds))


@decision(Words("civ.ask.choose_government", "Adopt a government?"))
def choose_government(state: State, seat: int) -> Iterator[Option]:
    row = state.players[seat].row
    yield from each_card(
        state,
        seat,
        [position for position, held in enumerate(row) if SLOTS[position] == 1 and not held.government],
        Words("civ.pick.government", "Put a government on {name}"),
        lambda at: [
            events.GovernmentChosen(seat=seat, position=at, government=GOVERNMENTS[row[at].card.type].id)
        ],
    )
    yield done()


def _age_wonders(state: State) -> StepResult:
    for type, wonder in state.on_offer.items():
        yield next_wonder(state, type) if wonder in state.aged else events.WonderAged(wonder=wonder)


_ICONS: dict[str, Callable[[State], StepResult]] = {
    "barbarian_move": barbarians.move_barbarians,
    "barbarian_spawn": barbarians.spawn,
    "districts": lambda state: map(use_districts, state.clockwise_from(state.first)),
    "government": lambda state: map(choose_government, state.clockwise_from(state.first)),
    "wonder_ageing": _age_wonders,
}
