"""Each hex of the map, with what lies on it, as a precomputed part of the router's graph."""

from functools import cache
from typing import NamedTuple

import numpy as np

from roundhouse_rail.board import HEXES, TILE_COUNTS, Hex, Tile, route_bonus, tile_face

_SIDES = sorted((id, other) for id, hex in HEXES.items() for other in hex.neighbours if other and id < other)
SIDE_COUNT = len(_SIDES)

# In these two tables, a face is the router's: one hex's half of a side that two hexes share.
HEX_OF_FACE = [hex for side in _SIDES for hex in side]
FACE_BETWEEN = {(hex, HEX_OF_FACE[face ^ 1]): face for face, hex in enumerate(HEX_OF_FACE)}

# No tile has more stops than the hex that it fits, so a stop keeps its number whatever is laid.
PLACE_OF_STOP = [(hex.id, index) for hex in HEXES.values() for index in range(len(hex.printed.stops))]
STOP_AT = {place: stop for stop, place in enumerate(PLACE_OF_STOP)}

# The router adds a bonus by the groups of a route's two ends. Group 0 is every hex that has none.
_BONUS_HEXES = [hex for hex in HEXES if any(route_bonus(hex, other) for other in HEXES)]
_BONUS_GROUPS = {hex: group for group, hex in enumerate(_BONUS_HEXES, 1)}
BONUSES = np.pad(
    np.array([[route_bonus(a, b) for b in _BONUS_HEXES] for a in _BONUS_HEXES], np.int32), (1, 0)
)


MAX_ENDS = 12
_MAX_STOPS = 2
PIECE = np.dtype(
    [
        ("hex", np.int16),
        ("bonus_group", np.int16),
        ("first_stop", np.int16),
        ("stop_count", np.int16),
        ("end_count", np.int16),
        ("ends", np.int16, MAX_ENDS),
        *(
            (field, np.int16, _MAX_STOPS)
            for field in ("revenues", "late_revenues", "lengths", "slots", "offboard")
        ),
    ]
)
_HEX_NUMBERS = {id: number for number, id in enumerate(HEXES)}


class Piece(NamedTuple):
    face: Tile
    row: bytes
    """A `PIECE`, as bytes because joining those is the quickest way to build an array."""


@cache
def printed_pieces() -> dict[str, Piece]:
    return {id: make_piece(hex, hex.printed) for id, hex in HEXES.items()}


def fitting_tiles(hex: Hex) -> dict[str, Tile]:
    """Every tile that a position may have on a hex, by its number and rotation, as in `57/1`."""
    return {
        f"{tile}/{rotation}": tile_face(tile, rotation)
        for tile in TILE_COUNTS
        if suits(tile_face(tile, 0), hex)
        for rotation in range(6)
        if tile_face(tile, rotation).edges <= hex.open_edges
    }


def suits(face: Tile, hex: Hex) -> bool:
    """Whether the tile matches the hex in colour, label and stops, whatever its rotation."""
    printed = hex.printed
    if printed.colour not in ("white", "yellow") or face.colour == printed.colour:
        return False
    # A label fixes the cities, even where they merge.
    same_stops = [stop.kind for stop in face.stops] == [stop.kind for stop in printed.stops]
    return face.label == printed.label and (same_stops or face.label is not None)


def every_stop_revenue() -> set[int]:
    faces = [*(hex.printed for hex in HEXES.values()), *(tile_face(tile, 0) for tile in TILE_COUNTS)]
    return {0}.union(*((stop.revenue, stop.late_revenue) for face in faces for stop in face.stops))


def make_piece(hex: Hex, face: Tile) -> Piece:
    ends = _segment_ends(hex, face)
    stops = [(s.revenue, s.late_revenue, s.counts, s.slots, s.kind == "offboard") for s in face.stops]
    stops += [(0, 0, False, 0, False)] * (_MAX_STOPS - len(stops))
    row = (
        _HEX_NUMBERS[hex.id],
        _BONUS_GROUPS.get(hex.id, 0),
        STOP_AT.get((hex.id, 0), 0),
        len(hex.printed.stops),
        len(ends),
        ends + [0] * (MAX_ENDS - len(ends)),
        *zip(*stops, strict=True),
    )
    return Piece(face, np.array(row, PIECE).tobytes())


def _segment_ends(hex: Hex, face: Tile) -> list[int]:
    points = {edge: FACE_BETWEEN[hex.id, other] for edge, other in enumerate(hex.neighbours) if other}
    plain = [(points[edge], points[to]) for edge in range(6) for to in face.onward[edge] if edge < to]
    to_stops = [
        (points[edge], 2 * SIDE_COUNT + STOP_AT[hex.id, stop])
        for stop, edges in enumerate(face.exits)
        for edge in edges
    ]
    return [end for segment in plain + to_stops for end in segment]
