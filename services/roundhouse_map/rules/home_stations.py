"""Placing home stations. Most are fixed; QLL chooses a city in its hex, and SC any city on the map."""

from collections.abc import Iterator

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words, enforce
from roundhouse_kernel.rules import Choice
from roundhouse_map.rules.slots import (
    CITY_HEXES,
    cities,
    has_choice_of_city,
    room_refusal,
    token_in_free_slot,
)
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import PlaceToken
from roundhouse_rail.board import HEXES, NEUTRAL
from roundhouse_rail.components import CORPORATIONS
from roundhouse_rail.layout import Token
from roundhouse_rail.state import State


def react(state: State) -> list[Message]:
    corporation, home = state.operator.id, str(state.operator.home_reserved)
    if has_choice_of_city(HEXES[home].printed):
        return [events.BuildingAwaited(corporation=corporation)]
    return [_home_placed(token_in_free_slot(state, corporation, home, 0))]


def placements(state: State) -> Iterator[Choice]:
    corporation = _placing_corporation(state)
    home = CORPORATIONS[corporation].home
    for hex, city in cities(state, [home] if home else CITY_HEXES):
        if not room_refusal(state, corporation, hex, city):
            label = Words(
                "label.place_home", "Place the home station on {hex}, city {city}", hex=hex, city=city
            )
            yield Choice(PlaceToken(hex=hex, city=city), label)
        if not home and _has_neutral_token(state, hex, city):
            label = Words(
                "label.replace_neutral", "Replace the neutral token on {hex} with the home station", hex=hex
            )
            yield Choice(PlaceToken(hex=hex, city=city, replace_neutral=True), label)


def place(state: State, move: PlaceToken) -> list[Message]:
    corporation = _placing_corporation(state)
    home = CORPORATIONS[corporation].home
    if home not in (None, move.hex):
        raise Refusal(
            "wrong_home", "The home of {corporation} is on {hex}.", corporation=corporation, hex=str(home)
        )
    if not move.replace_neutral:
        enforce(room_refusal(state, corporation, move.hex, move.city))
        return [_home_placed(token_in_free_slot(state, corporation, move.hex, move.city))]
    if not _has_neutral_token(state, move.hex, move.city):
        raise Refusal("no_neutral_there", "That city of {hex} has no neutral token to replace.", hex=move.hex)
    staying = [token for token in state.layout.on_hex(move.hex) if token.owner != NEUTRAL]
    return [
        events.NeutralTokenRemoved(hex=move.hex),
        _home_placed(token_in_free_slot(state, corporation, move.hex, move.city, beside=staying)),
    ]


def _placing_corporation(state: State) -> str:
    """The corporation placing its home. SC does so in the stock round, and the others in their first turn."""
    return state.operating or "SC"


def _has_neutral_token(state: State, hex: str, city: int) -> bool:
    token = state.layout.token(NEUTRAL, hex)
    return token is not None and token.city == city


def _home_placed(token: Token) -> events.TokenPlaced:
    return events.TokenPlaced(corporation=token.owner, token=token.message(), placement=events.PLACEMENT_HOME)
