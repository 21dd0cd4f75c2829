"""Victory cards, and how the players rank."""

from collections.abc import Iterable

from google.protobuf.message import Message

from roundhouse_civilization.rules.components import AGENDAS, VICTORY_CARDS
from roundhouse_civilization.rules.core import queries
from roundhouse_civilization.rules.core.agendas import MEASURES
from roundhouse_civilization.rules.core.steps import StepResult
from roundhouse_civilization.rules.hexes import around, read_space
from roundhouse_civilization.rules.state import State
from roundhouse_kernel.rules import Standing
from roundhouse_proto.civilization.v1 import events_pb2 as events

CARDS_TO_WIN = 4

_AFFECT_ALL_SEATS = (events.CityPlaced, events.CityRemoved, events.MapGrew, events.WonderPlaced)
_AFFECT_OWN_SEAT = (
    events.CardGained,
    events.CombatEnded,
    events.DiplomacyTaken,
    events.ResourceChanged,
    events.TokenFlipped,
    events.TokenPlaced,
)
AGENDA_EVENTS = frozenset(_AFFECT_ALL_SEATS + _AFFECT_OWN_SEAT)


def progress_by_agenda(state: State) -> dict[str, list[int]]:
    return {
        agenda: [MEASURES[agenda](state, seat) for seat in range(len(state.players))]
        for card in state.victory_cards
        for agenda in VICTORY_CARDS[card].agendas
    }


def seats_concerned(state: State, happened: Iterable[Message]) -> list[int]:
    """The seats whose victory claims these events may have changed."""
    seats: set[int] = set()
    for event in happened:
        if isinstance(event, _AFFECT_ALL_SEATS):
            return list(range(len(state.players)))
        if isinstance(event, _AFFECT_OWN_SEAT):
            seats.add(event.seat)
        if isinstance(event, events.TokenPlaced):
            # With open borders, the token may make a rival's city mature.
            near = around(read_space(event.space))
            seats.update(state.cities[space].seat for space in near if space in state.cities)
    return sorted(seats)


def review_claims(state: State, seats: Iterable[int]) -> StepResult:
    """The events for victory cards newly claimed or lost. Only a fort card's claim can be lost."""
    for seat in seats:
        for card in map(VICTORY_CARDS.__getitem__, state.victory_cards):
            claimed = card.id in state.players[seat].claims
            if claimed and not card.fort:
                continue
            met = _first_met(state, seat, card.agendas)
            if met and not claimed:
                yield events.VictoryClaimed(seat=seat, card=card.id, agenda=met)
            elif claimed and not met:
                yield events.VictoryLost(seat=seat, card=card.id)


def _first_met(state: State, seat: int, agendas: Iterable[str]) -> str | None:
    for agenda in agendas:
        if MEASURES[agenda](state, seat) >= AGENDAS[agenda].at_least:
            return agenda
    return None


def has_winner(state: State) -> bool:
    return any(len(player.claims) >= CARDS_TO_WIN for player in state.players)


def standings(state: State) -> list[Standing]:
    """Rank all players by the rulebook's tie-break for winners. The score is the number of cards claimed."""
    rank_keys = [
        (len(player.claims), len(queries.wonders_of(state, seat)), len(queries.controlled(state, seat)))
        for seat, player in enumerate(state.players)
    ]
    places = (
        state.end.places if state.end else [1 + sum(other > key for other in rank_keys) for key in rank_keys]
    )
    return [Standing(seat, places[seat], key[0]) for seat, key in enumerate(rank_keys)]
