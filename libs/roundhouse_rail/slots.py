"""Finds the city slots that have room for a token, and those that are reserved for a home station."""

from collections.abc import Iterator, Sequence

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.connectivity import reachable_track
from roundhouse_rail.layout import Token
from roundhouse_rail.lookup import hex_named
from roundhouse_rail.state import Corporation, State
from roundhouse_rail.terms import owner_term
from roundhouse_rail.upgrades import cities_after_upgrade


def cities(state: State, hexes: Sequence[str] | None = None) -> Iterator[tuple[str, int]]:
    """The cities of these hexes, or of the whole map."""
    for hex in state.spec.board.city_hexes if hexes is None else hexes:
        for city, stop in enumerate(state.layout.faces[hex].stops):
            if stop.slots:
                yield hex, city


def with_room(state: State, owner: str, hexes: Sequence[str] | None = None) -> list[tuple[str, int]]:
    return [(hex, city) for hex, city in cities(state, hexes) if not room_refusal(state, owner, hex, city)]


def sites(state: State, owner: str) -> Iterator[tuple[str, int]]:
    """The cities that the operating corporation reaches, and that have room for a token of this owner."""
    reached = reachable_track(state.layout, state.operator.token_owner)
    faces = state.layout.faces
    for hex, city in reached.stops():
        if faces[hex].stops[city].slots and not room_refusal(state, owner, hex, city):
            yield hex, city


def site_refusal(state: State, owner: str, hex: str, city: int) -> Refusal | None:
    if not reachable_track(state.layout, state.operator.token_owner).stop(hex, city):
        return Refusal(
            "city_not_connected",
            "No track joins that city of {hex} to a station of {corporation}.",
            hex=hex,
            corporation=state.operator.id,
        )
    return room_refusal(state, owner, hex, city)


def require_city(state: State, hex: str, city: int) -> None:
    stops = state.layout.faces[hex_named(state.spec.board, hex).id].stops
    if not 0 <= city < len(stops) or stops[city].kind != "city":
        raise Refusal("not_a_city", "{hex} has no city number {city}.", hex=hex, city=city)


def room_refusal(state: State, owner: str, hex: str, city: int) -> Refusal | None:
    face, tokens = state.layout.faces[hex], state.layout.on_hex(hex)
    free = face.stops[city].slots - sum(token.city == city for token in tokens)
    if not free:
        return Refusal("city_full", "That city of {hex} has no free slot.", hex=hex)
    if waiting := _reserving(state, hex, owner):
        for corporation in waiting:
            if corporation.charter.reserves_hex:
                return Refusal(
                    "hex_reserved",
                    "{hex} takes no station until {corporation} has placed its home there.",
                    hex=hex,
                    corporation=corporation.id,
                )
        free_on_hex = sum(stop.slots for stop in face.stops) - len(tokens)
        if free <= _reserved_slots(state, waiting, city) or free_on_hex <= len(waiting):
            return Refusal(
                "slot_reserved",
                "The last free slot of {hex} is reserved for the home of {corporation}.",
                hex=hex,
                corporation=waiting[0].id,
            )
    if not any(token.owner == owner for token in tokens):
        return None
    if owner in state.spec.board.markers:
        return Refusal(
            "one_marker_a_hex",
            "A hex holds only one {owner} token, and {hex} has one.",
            owner=owner_term(state.spec.board, owner),
            hex=hex,
        )
    return Refusal(
        "one_station_a_hex", "{corporation} already has a station on {hex}.", corporation=owner, hex=hex
    )


def token_in_free_slot(
    state: State, owner: str, hex: str, city: int, beside: Sequence[Token] | None = None
) -> Token:
    """A token in the city's lowest free slot. If `beside` is given, it stands for the hex's tokens."""
    tokens = state.layout.on_hex(hex) if beside is None else beside
    taken = {token.slot for token in tokens if token.city == city}
    reserved = _reserved_slots(state, _reserving(state, hex, owner), city)
    free = [slot for slot in range(len(taken) + reserved + 1) if slot not in taken]
    return Token(owner, hex, city, free[reserved])


def reserved_cities(state: State, corporation: Corporation) -> tuple[int, ...]:
    """The cities that keep a slot for the home station. None do, if it takes whichever is left."""
    if not (home := corporation.home_reserved):
        return ()
    face, charter = state.layout.faces[home], corporation.charter
    if len(face.stops) == 1 or charter.reserves_hex:
        return tuple(range(len(face.stops)))
    if charter.home_city is None:
        return ()
    moved = cities_after_upgrade(state.spec.board.hexes[home].printed, face)
    return (moved[charter.home_city] if moved else charter.home_city,)


def _reserving(state: State, hex: str, other_than: str) -> list[Corporation]:
    homes = state.spec.homes.get(hex, ())
    return [
        state.corporations[id] for id in homes if id != other_than and state.corporations[id].home_reserved
    ]


def _reserved_slots(state: State, waiting: list[Corporation], city: int) -> int:
    return sum(city in reserved_cities(state, corporation) for corporation in waiting)
