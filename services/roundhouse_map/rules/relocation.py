"""Placing a token that has been lifted: back on its upgraded hex, or where a private's power moves it."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import PlaceToken
from roundhouse_rail.slots import room_refusal, token_in_free_slot, with_room
from roundhouse_rail.state import State
from roundhouse_rail.terms import owner_term


def placements(state: State) -> Iterator[Choice]:
    owner = state.tokens_in_hand[0].owner
    for hex, city in with_room(state, owner, _destinations(state)):
        label = Words(
            "label.place_lifted",
            "Place the lifted {owner} token on {hex}, city {city}",
            owner=owner_term(state.spec.board, owner),
            hex=hex,
            city=city,
        )
        yield Choice(PlaceToken(hex=hex, city=city), label)


def place(state: State, move: PlaceToken) -> list[Message]:
    owner = state.tokens_in_hand[0].owner
    if move.hex not in (hexes := _destinations(state)):
        raise Refusal("wrong_destination", "The lifted token can go only on {hexes}.", hexes=", ".join(hexes))
    enforce(room_refusal(state, owner, move.hex, move.city))
    placement = events.PLACEMENT_MOVED if state.pending else events.PLACEMENT_PUT_BACK
    token = token_in_free_slot(state, owner, move.hex, move.city).message()
    return [events.TokenPlaced(corporation=state.operator.id, token=token, placement=placement)]


def _destinations(state: State) -> tuple[str, ...]:
    return state.pending.station_hexes if state.pending else (state.tokens_in_hand[0].hex,)
