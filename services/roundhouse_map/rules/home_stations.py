"""Placing home stations. A corporation chooses a city only if its charter and the map leave a choice."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import PlaceToken
from roundhouse_rail.slots import reserved_cities, room_refusal, token_in_free_slot, with_room
from roundhouse_rail.state import State


def react(state: State) -> list[Message]:
    corporation = state.corporations[state.homes_due[0]]
    home, cities = str(corporation.home_reserved), reserved_cities(state, corporation)
    # Cities without track are alike: the tile that joins them lifts the station, to be placed again.
    if len(cities) == 1 or (cities and not state.layout.faces[home].edges):
        return [_placed(state, home, cities[0])]
    return [events.BuildingAwaited(corporation=corporation.id)]


def placements(state: State) -> Iterator[Choice]:
    charter = state.spec.corporations[state.homes_due[0]]
    for hex, city in with_room(state, charter.id, [charter.home] if charter.home else None):
        label = Words("label.place_home", "Place the home station on {hex}, city {city}", hex=hex, city=city)
        yield Choice(PlaceToken(hex=hex, city=city), label)


def place(state: State, move: PlaceToken) -> list[Message]:
    charter = state.spec.corporations[state.homes_due[0]]
    if charter.home and charter.home != move.hex:
        raise Refusal(
            "wrong_home", "The home of {corporation} is on {hex}.", corporation=charter.id, hex=charter.home
        )
    enforce(room_refusal(state, charter.id, move.hex, move.city))
    return [_placed(state, move.hex, move.city)]


def _placed(state: State, hex: str, city: int) -> events.TokenPlaced:
    token = token_in_free_slot(state, state.homes_due[0], hex, city)
    return events.TokenPlaced(corporation=token.owner, token=token.message(), placement=events.PLACEMENT_HOME)
