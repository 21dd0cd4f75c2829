"""The token step, in which a corporation may place one station or neutral token."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_map.rules.slots import cities, room_refusal, token_in_free_slot
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import PlaceToken
from roundhouse_rail.board import NEUTRAL
from roundhouse_rail.connectivity import reachable_track
from roundhouse_rail.money import BANK, payment
from roundhouse_rail.state import State
from roundhouse_rail.treasury import treasury_refusal


def has_choice(state: State) -> bool:
    """Whether to ask for a token.

    As on 18xx.games, the affordable token need not be the one that has room.
    """
    corporation = state.operator
    affordable = any(price <= state.cash[corporation.id] for price in corporation.stations_left[:1])
    return (affordable or corporation.has_neutral_token or state.nwr_available) and any(_sites(state))


def placements(state: State) -> Iterator[Choice]:
    for owner, hex, city in _sites(state):
        if owner == NEUTRAL:
            label = Words(
                "label.place_neutral", "Place the neutral token on {hex}, city {city}", hex=hex, city=city
            )
            yield Choice(PlaceToken(hex=hex, city=city, neutral=True), label)
        elif not treasury_refusal(state, price := state.operator.stations_left[0]):
            label = Words(
                "label.place_station",
                "Place a station on {hex}, city {city}, for ${price}",
                hex=hex,
                city=city,
                price=price,
            )
            yield Choice(PlaceToken(hex=hex, city=city), label)


def place(state: State, move: PlaceToken) -> list[Message]:
    corporation = state.operator
    owner = NEUTRAL if move.neutral else corporation.id
    if move.neutral and not corporation.has_neutral_token:
        raise Refusal(
            "no_neutral_token", "{corporation} has no neutral token to place.", corporation=corporation.id
        )
    if not move.neutral and not corporation.stations_left:
        raise Refusal(
            "no_station_left", "{corporation} has no station left to place.", corporation=corporation.id
        )
    if not reachable_track(state.layout, corporation.id).stop(move.hex, move.city):
        raise Refusal(
            "city_not_connected",
            "No track joins that city of {hex} to a station of {corporation}.",
            hex=move.hex,
            corporation=corporation.id,
        )
    price = 0 if move.neutral else corporation.stations_left[0]
    enforce(room_refusal(state, owner, move.hex, move.city) or treasury_refusal(state, price))
    token = token_in_free_slot(state, owner, move.hex, move.city).message()
    return [
        events.TokenPlaced(corporation=corporation.id, token=token, placement=events.PLACEMENT_TURN),
        *payment(corporation.id, BANK, price, events.PURPOSE_STATION),
        events.TokenFinished(corporation=corporation.id),
    ]


def _sites(state: State) -> Iterator[tuple[str, str, int]]:
    """The owner, hex and city of each possible placement, ignoring its price."""
    corporation = state.operator
    owners = [corporation.id] * bool(corporation.stations_left) + [NEUTRAL] * corporation.has_neutral_token
    if owners:
        reached = reachable_track(state.layout, corporation.id)
        for hex, city in cities(state):
            if reached.stop(hex, city):
                yield from (
                    (owner, hex, city) for owner in owners if not room_refusal(state, owner, hex, city)
                )
