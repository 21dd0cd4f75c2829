"""Changing the focus row: the tech dial, gained cards, and swaps."""

from collections.abc import Iterable, Iterator
from itertools import count as numbers

from roundhouse_civilization.rules.components import (
    FIGURE_CARDS,
    FOCUS_CARDS,
    GOVERNMENTS,
    LAST_TECH,
    TECH_AFTER_LAST,
    TECH_LEVELS,
    FocusCard,
)
from roundhouse_civilization.rules.core import moments, queries
from roundhouse_civilization.rules.core.options import each_card, each_component, each_figure
from roundhouse_civilization.rules.core.steps import Option, StepResult, action, decision, stored_as
from roundhouse_civilization.rules.state import Figure, State
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events

GAIN = Words("civ.pick.gain_card", "Gain {name}")


@action
def advance_tech(state: State, seat: int, count: int) -> StepResult:
    start = state.players[seat].tech
    yield events.TechMoved(seat=seat, tech=start + count if start + count <= LAST_TECH else TECH_AFTER_LAST)
    yield from (
        gain_card(seat, level) for space, level in TECH_LEVELS.items() if start < space <= start + count
    )


@decision(Words("civ.ask.gain_card", "Gain a focus card?"), optional=True)
def gain_card(state: State, seat: int, level: int) -> Iterator[Option]:
    return gain_options(state, seat, (card for card in state.players[seat].deck() if card.level == level))


def gain_options(state: State, seat: int, cards: Iterable[FocusCard]) -> Iterator[Option]:
    fitting = [card.id for card in cards if _places_for(state, seat, card)]
    return each_component(fitting, GAIN, lambda id: [place_card(seat, id)])


@decision(Words("civ.ask.place_card", "Which card does it replace?"))
def place_card(state: State, seat: int, kind: str) -> Iterator[Option]:
    label = Words("civ.pick.replace_card", "Replace {name}")
    places = _places_for(state, seat, FOCUS_CARDS[kind])
    return each_card(state, seat, places, label, lambda position: replace_card(state, seat, position, kind))


def replace_card(state: State, seat: int, position: int, card: str) -> StepResult:
    old = state.players[seat].row[position]
    yield events.CardGained(seat=seat, position=position, card=card)
    if old.government and old.card.type != FOCUS_CARDS[card].type:
        carrier = next(iter(state.players[seat].positions(old.card.type)), None)
        yield events.GovernmentChosen(
            seat=seat, position=carrier, government="" if carrier is None else GOVERNMENTS[old.card.type].id
        )
    yield from (adjust_figure_count(seat, kind) for kind in FIGURE_CARDS)


@action
@stored_as("muster")
def adjust_figure_count(state: State, seat: int, kind: str) -> StepResult:
    """Add or remove figures until their number is what the focus row allows."""
    allowed, in_play = state.players[seat].figure_limit(kind), queries.figures_of(state, seat, kind)
    if not allowed:
        yield from (events.FigureRemoved(figure=figure.message()) for figure in in_play)
    elif len(in_play) > allowed:
        yield remove_figure(seat, kind)
    for _ in range(allowed - len(in_play)):
        figure = next(new for number in numbers() if (new := Figure(seat, kind, number)) not in state.figures)
        yield events.FigureAdded(figure=figure.message())


@decision(Words("civ.ask.remove_figure", "You have a figure too many. Which leaves play?"))
def remove_figure(state: State, seat: int, kind: str) -> Iterator[Option]:
    return each_figure(
        state,
        queries.figures_of(state, seat, kind),
        Words("civ.pick.remove_figure", "Remove the {name} on {at}"),
        lambda figure: (events.FigureRemoved(figure=figure.message()), adjust_figure_count(seat, kind)),
    )


@decision(Words("civ.ask.swap_cards", "Exchange the positions of two cards?"), optional=True)
def swap_cards(
    state: State, seat: int, positions: tuple[int, ...] = (), distance: int = 5
) -> Iterator[Option]:
    """Swap two cards among `positions` that are at most `distance` apart."""

    def partners(position: int) -> tuple[int, ...]:
        return tuple(other for other in positions if 0 < abs(other - position) <= distance)

    label = Words("civ.pick.swap_card", "Move {name}")
    return each_card(
        state, seat, filter(partners, positions), label, lambda at: [swap_with(seat, at, partners(at))]
    )


@decision(Words("civ.ask.swap_with", "With which card does it change places?"))
def swap_with(state: State, seat: int, position: int, positions: tuple[int, ...]) -> Iterator[Option]:
    return each_card(
        state,
        seat,
        positions,
        Words("civ.pick.swap_with", "Change places with {name}"),
        lambda other: [events.CardsSwapped(seat=seat, position=position, other=other)],
    )


def _places_for(state: State, seat: int, card: FocusCard) -> list[int]:
    """The positions that a gained card may take: its type's, or a doubled type's if its own is missing."""
    types = [held.card.type for held in state.players[seat].row]
    anywhere, missing = moments.replaces_any_card.held(state, seat), card.type not in types
    return [
        position
        for position, type in enumerate(types)
        if type == card.type or (anywhere and type != "science") or (missing and types.count(type) > 1)
    ]
