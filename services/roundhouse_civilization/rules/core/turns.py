"""Rounds, turns, and resolving a focus card."""

from collections.abc import Iterator
from functools import lru_cache, partial

from roundhouse_civilization.rules.components import DIAL, GOVERNMENTS, SLOTS, name_of
from roundhouse_civilization.rules.core import moments, victory
from roundhouse_civilization.rules.core.dial import resolve_icon
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision
from roundhouse_civilization.rules.core.triggers import trigger
from roundhouse_civilization.rules.state import RowCard, State, Task
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events
from roundhouse_proto.civilization.v1.moves_pb2 import PickCard


@action
def begin_round(state: State) -> StepResult:
    yield events.RoundBegan(round=state.round + 1)
    yield take_turn(state.first)


@action
def take_turn(state: State, seat: int) -> StepResult:
    yield events.TurnBegan(seat=seat)
    yield from trigger(moments.turn_start, state, seat)
    yield from (choose_card(seat), end_turn(seat))


@decision(Words("civ.ask.choose_card", "Choose a focus card."))
def choose_card(state: State, seat: int, kind: str = "") -> Iterator[Option]:
    """Choose the focus card to resolve, from any type but `kind`."""
    for position, (held, slot) in enumerate(zip(state.players[seat].row, slots(state, seat), strict=True)):
        if held.card.type != kind:
            move, label = _card_choice(held.card.id, position, slot)
            yield Option(move, label, partial(use_card, state, seat, position))
    for others in moments.focus_options.ask(state, seat):
        yield from others


@lru_cache(maxsize=2**11)
def _card_choice(card: str, position: int, slot: int) -> tuple[PickCard, Words]:
    label = Words("civ.label.resolve", "Resolve {card} at slot {slot}", card=name_of(card), slot=slot)
    return PickCard(position=position), label


def slot_at(state: State, seat: int, position: int) -> int:
    """The slot number at which the card would resolve, after shifts."""
    held = state.players[seat].row[position]
    return _slot(held, position + sum(moments.shift.ask(state, seat, position)))


def slots(state: State, seat: int) -> list[int]:
    """Most players have no shift but a government, so that case is quick."""
    row = state.players[seat].row
    if moments.shift.owners(state, seat):
        return [slot_at(state, seat, position) for position in range(len(row))]
    return [_slot(held, position) for position, held in enumerate(row)]


def _slot(held: RowCard, position: int) -> int:
    if held.government:
        position += GOVERNMENTS[held.card.type].shift
    return SLOTS[position] if position < len(SLOTS) else SLOTS[-1]


def use_card(state: State, seat: int, position: int) -> list[Task]:
    return [resolve(seat, position, slot_at(state, seat, position)), after_resolving(seat), reset_card(seat)]


@action
def resolve(state: State, seat: int, position: int, slot: int) -> StepResult:
    card = state.players[seat].row[position].card.id
    yield events.CardResolving(seat=seat, position=position, card=card, slot=slot)
    for item in moments.resolution.ask_of(card, state, seat) or ():
        yield item.with_source(card) if isinstance(item, Task) else item


@action
def after_resolving(state: State, seat: int) -> StepResult:
    return trigger(moments.resolved, state, seat)


@action
def reset_card(state: State, seat: int) -> StepResult:
    yield events.CardReset(seat=seat, position=state.current.position)
    yield from trigger(moments.reset, state, seat, state.players[seat].row[0].card.type)
    yield events.CardResolved(seat=seat)


@action
def finish_resolving(state: State, seat: int) -> StepResult:
    """End the resolution of a card that is not reset."""
    yield events.CardResolved(seat=seat)


@action
def end_turn(state: State, seat: int) -> StepResult:
    yield from trigger(moments.turn_end, state, seat)
    following = state.rivals(seat)[0]
    yield end_round() if following == state.first else take_turn(following)


@action
def end_round(state: State) -> StepResult:
    """End the game if somebody has won or the round limit is reached. Otherwise turn the event dial."""
    won = victory.has_winner(state)
    if won or 0 < state.round_limit <= state.round:
        places = [standing.place for standing in victory.standings(state)]
        yield events.GameEnded(places=places, by_round_limit=not won)
    else:
        yield from map(resolve_icon, DIAL[state.round % len(DIAL)])
        yield begin_round()
