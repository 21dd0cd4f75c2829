"""A corporation's one station of a turn: bought in the token step, or granted by a private."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import PlaceToken
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.rules import keeps_open
from roundhouse_rail.slots import room_refusal, site_refusal, sites, token_in_free_slot, with_room
from roundhouse_rail.state import State
from roundhouse_rail.treasury import treasury_refusal


def has_choice(state: State) -> bool:
    return not state.turn.token_placed and (keeps_open(state) or any(_affordable_sites(state)))


def placements(state: State) -> Iterator[Choice]:
    return (_choice(hex, city, state.operator.stations_left[0]) for hex, city in _affordable_sites(state))


def place(state: State, move: PlaceToken) -> list[Message]:
    corporation = state.operator
    if not corporation.stations_left:
        raise Refusal(
            "no_station_left", "{corporation} has no station left to place.", corporation=corporation.id
        )
    price = corporation.stations_left[0]
    enforce(site_refusal(state, corporation.id, move.hex, move.city) or treasury_refusal(state, price))
    return [
        _placed(state, move, events.PLACEMENT_TURN),
        *payment(corporation.id, BANK, price, events.PURPOSE_STATION),
        events.TokenFinished(corporation=corporation.id),
    ]


def granted_placements(state: State, hexes: tuple[str, ...]) -> Iterator[Choice]:
    return (_choice(hex, city, 0) for hex, city in with_room(state, state.operator.id, hexes))


def place_granted(state: State, move: PlaceToken, hexes: tuple[str, ...]) -> list[Message]:
    if move.hex not in hexes:
        raise Refusal("extra_station_hex", "That station can go only on {hexes}.", hexes=", ".join(hexes))
    enforce(room_refusal(state, state.operator.id, move.hex, move.city))
    return [_placed(state, move, events.PLACEMENT_GRANTED)]


def _affordable_sites(state: State) -> Iterator[tuple[str, int]]:
    corporation = state.operator
    if any(price <= state.cash[corporation.id] for price in corporation.stations_left[:1]):
        yield from sites(state, corporation.id)


def _placed(state: State, move: PlaceToken, placement: events.Placement.ValueType) -> events.TokenPlaced:
    token = token_in_free_slot(state, state.operator.id, move.hex, move.city)
    return events.TokenPlaced(corporation=token.owner, token=token.message(), placement=placement)


def _choice(hex: str, city: int, price: int) -> Choice:
    label = Words(
        "label.place_station",
        "Place a station on {hex}, city {city}, for ${price}",
        hex=hex,
        city=city,
        price=price,
    )
    return Choice(PlaceToken(hex=hex, city=city), label)
