"""Builds a decision's options, filling in each label's `{name}`, `{terrain}`, `{player}` and `{at}`."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from google.protobuf.message import Message

from roundhouse_civilization.rules.components import name_of
from roundhouse_civilization.rules.core.steps import DECLINE, Option, StepResult
from roundhouse_civilization.rules.hexes import Space, coordinates, write_space
from roundhouse_civilization.rules.state import Diplomacy, Figure, State, Task
from roundhouse_kernel.messages import Value, Who, Words
from roundhouse_proto.civilization.v1 import moves_pb2 as moves


def done(*outcome: Task | Message, label: Words = DECLINE.label) -> Option:
    return Option(moves.Done(), label, lambda: outcome)


def named_option(id: str, label: Words, *outcome: Task | Message) -> Option:
    return Option(moves.PickOption(id=id), label, lambda: outcome)


def each_space(
    state: State, spaces: Iterable[Space], label: Words, outcome: Callable[[Space], StepResult]
) -> Iterator[Option]:
    lands = state.board.lands
    for space in sorted(spaces):
        move, filled = _space_choice(
            space, lands[space].terrain if space in lands else "vacant", label.key, label.template
        )
        yield Option(move, filled, partial(outcome, space))


def each_card(
    state: State, seat: int, positions: Iterable[int], label: Words, outcome: Callable[[int], StepResult]
) -> Iterator[Option]:
    """An option for each of these positions in the seat's focus row."""
    for position in positions:
        filled = _filled(label, name=name_of(state.players[seat].row[position].card.id))
        yield Option(moves.PickCard(position=position), filled, partial(outcome, position))


def each_component(
    ids: Iterable[str], label: Words, outcome: Callable[[str], StepResult]
) -> Iterator[Option]:
    for id in ids:
        yield Option(moves.PickComponent(id=id), _filled(label, name=name_of(id)), partial(outcome, id))


def each_figure(
    state: State, figures: Iterable[Figure], label: Words, outcome: Callable[[Figure], StepResult]
) -> Iterator[Option]:
    """An option for each figure. Figures of one seat and kind in one place are alike, so they share one."""
    distinct = {(f.seat, f.kind, state.figures[f]): f for f in sorted(figures, reverse=True)}
    for (_, kind, space), figure in reversed(distinct.items()):
        at = coordinates(space) if space else name_of("own_card")
        filled = _filled(label, name=name_of(kind), at=at, player=Who(figure.seat))
        yield Option(moves.PickFigure(figure=figure.message()), filled, partial(outcome, figure))


def each_diplomacy(
    cards: Iterable[Diplomacy], label: Words, outcome: Callable[[Diplomacy], StepResult]
) -> Iterator[Option]:
    for card in cards:
        giver = name_of(card.card) if card.giver is None else Who(card.giver)
        filled = _filled(label, name=name_of(card.card), player=giver)
        yield Option(moves.PickDiplomacy(diplomacy=card.message()), filled, partial(outcome, card))


def each_rival(seats: Iterable[int], label: Words, outcome: Callable[[int], StepResult]) -> Iterator[Option]:
    for seat in seats:
        yield Option(moves.PickPlayer(seat=seat), _filled(label, player=Who(seat)), partial(outcome, seat))


def _filled(label: Words, **arguments: Value) -> Words:
    return Words(label.key, label.template, **label.arguments, **arguments)


@lru_cache(maxsize=2**15)
def _space_choice(space: Space, terrain: str, key: str, template: str) -> tuple[Message, Words]:
    label = Words(key, template, terrain=name_of(terrain), at=coordinates(space))
    return moves.PickSpace(space=write_space(space)), label
