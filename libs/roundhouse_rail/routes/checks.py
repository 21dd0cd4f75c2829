"""Whether the pieces of a position exist and fit where they lie. A refusal starts with the field."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.board import HEXES, TILE_COUNTS, tile_face
from roundhouse_rail.components import CORPORATIONS, PHASES, TRAINS
from roundhouse_rail.routes.pieces import SIDE_COUNT, Piece, make_piece, printed_pieces, suits
from roundhouse_rail.routes.pins import checked_pins
from roundhouse_rail.routes.position import OWNERS, Position, PositionToken, quoted

MAX_TRAINS = 8
MAX_NAME_LENGTH = 1000
MAX_SEARCH_MS = 5000
_MAX_HEXES = SIDE_COUNT + 1

_ROTATIONS = tuple("012345")


def check(position: Position) -> dict[str, Piece]:
    """Returns what lies on every hex, in the map's order. Loads Numba only if routes are pinned."""
    check_sizes(position)
    pieces = check_pieces(position)
    if position.pinned:
        from roundhouse_rail.routes.graphs import GraphBuilder

        checked_pins(position, pieces, GraphBuilder().graph(position))
    return pieces


def check_sizes(position: Position) -> None:
    if len(position.name) > MAX_NAME_LENGTH:
        raise _too_large("name", len(position.name), MAX_NAME_LENGTH)
    if len(position.trains) > MAX_TRAINS:
        raise _too_large("trains", len(position.trains), MAX_TRAINS)
    if len(position.pinned) > MAX_TRAINS:
        raise _too_large("pinned", len(position.pinned), MAX_TRAINS)
    for index, route in enumerate(position.pinned):
        if len(route.hexes) > _MAX_HEXES:
            raise _too_large(f"pinned[{index}].hexes", len(route.hexes), _MAX_HEXES)
    if not 0 <= (position.time_limit_ms or 0) <= MAX_SEARCH_MS:
        raise Refusal(
            "position_bad_time_limit",
            "time_limit_ms: this must be from 0 to {limit}.",
            limit=MAX_SEARCH_MS,
        )


def check_pieces(position: Position) -> dict[str, Piece]:
    _require_among(PHASES, position.phase, "phase")
    _require_among(CORPORATIONS, position.corporation, "corporation")
    for index, train in enumerate(position.trains):
        _require_among(TRAINS, train, f"trains[{index}]")
    pieces = printed_pieces() | {hex: _checked_piece(hex, laid) for hex, laid in position.tiles.items()}
    filled: Counter[tuple[str, int]] = Counter()
    for index, token in enumerate(position.tokens):
        _require_slot(pieces, token, filled[token.hex, token.city], f"tokens[{index}]")
        filled[token.hex, token.city] += 1
    return pieces


@cache  # Refusals are not cached, so it holds at most the lays that fit.
def _checked_piece(hex: str, laid: str) -> Piece:
    _require_hex(hex, "tiles")
    field = f"tiles.{hex}"
    tile, _, rotation = laid.partition("/")
    if tile not in TILE_COUNTS:
        raise Refusal(
            "position_unknown_tile", "{field}: 1882 has no tile {tile}.", field=field, tile=quoted(tile)
        )
    if rotation not in _ROTATIONS:
        raise Refusal(
            "position_bad_rotation",
            "{field}: {value} needs a rotation from 0 to 5, as in '57/1'.",
            field=field,
            value=quoted(laid),
        )
    face = tile_face(tile, int(rotation))
    if not suits(face, HEXES[hex]):
        raise Refusal(
            "position_tile_misfit",
            "{field}: tile {tile} does not match the colour, label, towns or cities of this hex.",
            field=field,
            tile=tile,
        )
    if not face.edges <= HEXES[hex].open_edges:
        raise Refusal(
            "position_track_leads_nowhere",
            "{field}: at this rotation, tile {tile} points off the map or at a side that takes no track.",
            field=field,
            tile=tile,
        )
    return make_piece(HEXES[hex], face)


def _require_slot(pieces: Mapping[str, Piece], token: PositionToken, filled: int, field: str) -> None:
    _require_hex(token.hex, f"{field}.hex")
    _require_among(OWNERS, token.owner, f"{field}.owner")
    stops = pieces[token.hex].face.stops
    if not 0 <= token.city < len(stops) or stops[token.city].kind != "city":
        raise Refusal(
            "position_unknown_city",
            "{field}.city: {hex} has no city {city}. Cities count from 0.",
            field=field,
            hex=token.hex,
            city=token.city,
        )
    if filled == stops[token.city].slots:
        raise Refusal(
            "position_overfull_city",
            "{field}: city {city} of {hex} has no slot left for this token.",
            field=field,
            hex=token.hex,
            city=token.city,
        )


def _require_hex(hex: str, field: str) -> None:
    if hex not in HEXES:
        raise Refusal(
            "position_unknown_hex", "{field}: the map has no hex {hex}.", field=field, hex=quoted(hex)
        )


def _require_among(known: Collection[str], value: str, field: str) -> None:
    if value not in known:
        raise Refusal(
            "position_unknown_value",
            "{field}: this must be one of {known}, not {value}.",
            field=field,
            known=", ".join(known),
            value=quoted(value),
        )


def _too_large(field: str, size: int, limit: int) -> Refusal:
    return Refusal(
        "position_too_large",
        "{field}: its length is {size}, and the limit is {limit}.",
        field=field,
        size=size,
        limit=limit,
    )
