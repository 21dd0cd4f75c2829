"""Taking and giving back diplomacy cards."""

from collections.abc import Iterable, Iterator

from google.protobuf.message import Message

from roundhouse_civilization.rules.components import DIPLOMACY_CARDS
from roundhouse_civilization.rules.core import moments
from roundhouse_civilization.rules.core.options import each_diplomacy
from roundhouse_civilization.rules.core.steps import Option, StepResult, decision, stored_as
from roundhouse_civilization.rules.state import Diplomacy, State
from roundhouse_kernel.messages import Words
from roundhouse_proto.civilization.v1 import events_pb2 as events

CITY_STATE_CARDS = 2
TAKE = Words("civ.pick.take_diplomacy", "Take the card {name} of {player}")


def taken(seat: int, card: Diplomacy) -> Message:
    return events.DiplomacyTaken(seat=seat, diplomacy=card.message())


def returned(seat: int, cards: Iterable[Diplomacy]) -> list[Message]:
    return [events.DiplomacyReturned(seat=seat, diplomacy=card.message()) for card in cards]


def held_from(state: State, seat: int, rival: int) -> list[Diplomacy]:
    return [card for card in state.players[seat].diplomacy if card.giver == rival]


def holders_of(state: State, card: Diplomacy) -> list[int]:
    return [seat for seat, player in enumerate(state.players) if card in player.diplomacy]


def available(state: State, rivals: Iterable[int]) -> list[Diplomacy]:
    out = {card for player in state.players for card in player.diplomacy}
    return [card for rival in rivals for id in DIPLOMACY_CARDS if (card := Diplomacy(id, rival)) not in out]


def room_for(state: State, seat: int, rival: int) -> int:
    """How many more of this rival's cards the player may hold. Negative when a limit has just fallen."""
    return max([1, *moments.diplomacy_limit.ask(state, seat, rival)]) - len(held_from(state, seat, rival))


def recall(state: State, city_state: str) -> list[Message]:
    """Return both diplomacy cards of a city-state from whoever holds them."""
    card = Diplomacy(city_state)
    return [event for seat in holders_of(state, card) for event in returned(seat, [card])]


@decision(Words("civ.ask.take_diplomacy", "Take a diplomacy card?"), optional=True)
@stored_as("befriend_city_state")
def take_city_state_diplomacy(state: State, seat: int, kind: str) -> Iterator[Option]:
    card = Diplomacy(kind)
    holders = holders_of(state, card)
    if seat not in holders and len(holders) < CITY_STATE_CARDS:
        label = Words("civ.pick.city_state_card", "Take the diplomacy card of {name}")
        yield from each_diplomacy([card], label, lambda card: [taken(seat, card)])


@decision(Words("civ.ask.take_diplomacy", "Take a diplomacy card?"), optional=True)
@stored_as("befriend_rival")
def take_rival_diplomacy(state: State, seat: int, rival: int) -> Iterator[Option]:
    def take(card: Diplomacy) -> StepResult:
        return (
            [taken(seat, card)] if room_for(state, seat, rival) > 0 else [give_back(seat, rival, card.card)]
        )

    return each_diplomacy(available(state, [rival]), TAKE, take)


@decision(Words("civ.ask.give_back", "Give a diplomacy card back."))
def give_back(state: State, seat: int, rival: int, kind: str = "") -> Iterator[Option]:
    """Return one of the rival's diplomacy cards, and take the card `kind` in its place, if one is named."""
    instead = [taken(seat, Diplomacy(kind, rival))] if kind else []
    label = Words("civ.pick.give_back", "Give {name} back to {player}")
    return each_diplomacy(
        held_from(state, seat, rival), label, lambda card: [*returned(seat, [card]), *instead]
    )
