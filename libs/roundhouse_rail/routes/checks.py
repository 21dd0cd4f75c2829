"""Whether the pieces of a position exist and fit where they lie. Each refusal starts with the field."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from roundhouse_events.play.words import Refusal
from roundhouse_rail.board import HEXES, NEUTRAL, TILE_COUNTS, Face, Hex, tile_face
from roundhouse_rail.components import CHARTERS, PHASES, TRAINS
from roundhouse_rail.routes.pieces import Piece, laid_piece, printed_pieces
from roundhouse_rail.routes.position import Position, Token, quoted

MOST_TRAINS = 8
LONGEST_NAME = 1000

_OWNERS = (*(charter.id for charter in CHARTERS.values() if charter.station_prices), NEUTRAL)
_ROTATIONS = tuple("012345")


class Board(NamedTuple):
    """The board of a position that can exist."""

    pieces: dict[str, Piece]
    """For every hex, in the map's own order, so that ties do not depend on how a position was written."""
    owners: dict[tuple[str, int], list[str]]
    """Of the tokens in each city that has any."""


def check(position: Position) -> Board:
    _require_at_most(LONGEST_NAME, len(position.name), "name")
    _require_at_most(MOST_TRAINS, len(position.trains), "trains")
    _require_among(PHASES, position.phase, "phase")
    _require_among(CHARTERS, position.corporation, "corporation")
    for index, train in enumerate(position.trains):
        _require_among(TRAINS, train, f"trains[{index}]")
    pieces = printed_pieces() | {hex: _fitted(hex, laid) for hex, laid in position.tiles.items()}
    owners: dict[tuple[str, int], list[str]] = {}
    for index, token in enumerate(position.tokens):
        present = owners.setdefault((token.hex, token.city), [])
        _require_slot(pieces, token, len(present), f"tokens[{index}]")
        present.append(token.owner)
    return Board(pieces, owners)


@cache  # Refusals are not kept, so it holds at most the lays that fit.
def _fitted(hex: str, laid: str) -> Piece:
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
    if not _suits(face, HEXES[hex]):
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
    return laid_piece(hex, tile, int(rotation))


def _suits(face: Face, hex: Hex) -> bool:
    printed = hex.printed
    if printed.colour not in ("white", "yellow") or face.colour == printed.colour:
        return False
    # A label fixes the cities, even where they merge.
    same_stops = [stop.kind for stop in face.stops] == [stop.kind for stop in printed.stops]
    return face.label == printed.label and (same_stops or face.label is not None)


def _require_slot(pieces: Mapping[str, Piece], token: Token, filled: int, field: str) -> None:
    _require_hex(token.hex, f"{field}.hex")
    _require_among(_OWNERS, token.owner, f"{field}.owner")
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


def _require_at_most(limit: int, size: int, field: str) -> None:
    if size > limit:
        raise Refusal(
            "position_too_large",
            "{field}: its length is {size}, and the limit is {limit}.",
            field=field,
            size=size,
            limit=limit,
        )
