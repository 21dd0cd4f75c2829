"""Finds the city slots that have room for a token."""

from collections.abc import Iterator, Sequence

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.board import HEXES, NEUTRAL, Tile
from roundhouse_rail.components import CORPORATIONS
from roundhouse_rail.layout import Token
from roundhouse_rail.lookup import hex_named
from roundhouse_rail.state import State

CITY_HEXES = tuple(id for id, hex in HEXES.items() if any(stop.kind == "city" for stop in hex.printed.stops))
_HOMES = {spec.home: id for id, spec in CORPORATIONS.items() if spec.home}


def cities(state: State, hexes: Sequence[str] = CITY_HEXES) -> Iterator[tuple[str, int]]:
    for hex in hexes:
        for city in range(len(state.layout.faces[hex].stops)):
            yield hex, city


def require_city(state: State, hex: str, city: int) -> None:
    stops = state.layout.faces[hex_named(hex).id].stops
    if not 0 <= city < len(stops) or stops[city].kind != "city":
        raise Refusal("not_a_city", "{hex} has no city number {city}.", hex=hex, city=city)


def room_refusal(state: State, owner: str, hex: str, city: int) -> Refusal | None:
    face, tokens = state.layout.faces[hex], state.layout.on_hex(hex)
    if sum(token.city == city for token in tokens) == face.stops[city].slots:
        return Refusal("city_full", "That city of {hex} has no free slot.", hex=hex)
    reserved_for = _reserved_for(state, hex)
    if reserved_for not in (None, owner) and len(tokens) + 1 == sum(stop.slots for stop in face.stops):
        return Refusal(
            "slot_reserved",
            "The last free slot of {hex} is reserved for the home of {corporation}.",
            hex=hex,
            corporation=str(reserved_for),
        )
    if not any(token.owner == owner for token in tokens):
        return None
    if owner == NEUTRAL:
        return Refusal("one_neutral_a_hex", "A hex holds only one neutral token, and {hex} has one.", hex=hex)
    return Refusal(
        "one_station_a_hex", "{corporation} already has a station on {hex}.", corporation=owner, hex=hex
    )


def token_in_free_slot(
    state: State, owner: str, hex: str, city: int, beside: Sequence[Token] | None = None
) -> Token:
    """A token in the city's lowest free slot. If `beside` is given, it stands for the hex's tokens."""
    taken = {
        token.slot for token in (state.layout.on_hex(hex) if beside is None else beside) if token.city == city
    }
    # Slot 0 is kept for a home station, unless its corporation may still choose between cities.
    if _reserved_for(state, hex) not in (None, owner) and not has_choice_of_city(HEXES[hex].printed):
        taken.add(0)
    return Token(owner, hex, city, min({0, 1} - taken))


def has_choice_of_city(face: Tile) -> bool:
    return len(face.stops) > 1


def _reserved_for(state: State, hex: str) -> str | None:
    corporation = _HOMES.get(hex)
    return corporation if corporation and state.corporations[corporation].home_reserved else None
