"""Each hex of the map, with what lies on it, as a ready-made part of the router's graph."""

from functools import cache
from typing import NamedTuple

import numpy as np

from roundhouse_rail.board import (
    HEXES,
    HUDSON_BAY,
    HUDSON_BAY_BONUS,
    HUDSON_BAY_PARTNERS,
    TILE_COUNTS,
    Hex,
    Tile,
    tile_face,
)

_BORDERS = sorted({(hex.id, other) for hex in HEXES.values() for other in hex.neighbours if other})
_SIDES = [(one, other) for one, other in _BORDERS if one < other]
SIDE_COUNT = len(_SIDES)

HEX_OF_FACE = [hex for side in _SIDES for hex in side]
FACE_BETWEEN = {(hex, HEX_OF_FACE[face ^ 1]): face for face, hex in enumerate(HEX_OF_FACE)}

# No tile has more stops than the hex that it fits, so a stop keeps its number whatever is laid.
PLACE_OF_STOP = [(hex.id, index) for hex in HEXES.values() for index in range(len(hex.printed.stops))]
STOP_AT = {place: stop for stop, place in enumerate(PLACE_OF_STOP)}

_BONUS_GROUPS = {HUDSON_BAY: 1} | dict.fromkeys(HUDSON_BAY_PARTNERS, 2)
BONUSES = np.array([[0, 0, 0], [0, 0, HUDSON_BAY_BONUS], [0, HUDSON_BAY_BONUS, 0]], np.int32)


MOST_ENDS = 12
_MOST_STOPS = 2
PIECE = np.dtype(
    [
        ("hex", np.int16),
        ("bonus_group", np.int16),
        ("first_stop", np.int16),
        ("stop_count", np.int16),
        ("end_count", np.int16),
        ("ends", np.int16, MOST_ENDS),
        *(
            (field, np.int16, _MOST_STOPS)
            for field in ("revenues", "late_revenues", "lengths", "slots", "offboard")
        ),
    ]
)
_HEX_NUMBERS = {id: number for number, id in enumerate(HEXES)}


class Piece(NamedTuple):
    face: Tile
    row: bytes
    """A `PIECE`, as bytes because joining those is the quickest way to build an array."""


def laid_piece(hex: str, tile: str, rotation: int) -> Piece:
    return _piece(HEXES[hex], tile_face(tile, rotation))


@cache
def printed_pieces() -> dict[str, Piece]:
    return {id: _piece(hex, hex.printed) for id, hex in HEXES.items()}


def every_stop_revenue() -> set[int]:
    faces = [*(hex.printed for hex in HEXES.values()), *(tile_face(tile, 0) for tile in TILE_COUNTS)]
    return {0}.union(*((stop.revenue, stop.late_revenue) for face in faces for stop in face.stops))


def _piece(hex: Hex, face: Tile) -> Piece:
    ends = _segment_ends(hex, face)
    stops = [(s.revenue, s.late_revenue, s.counts, s.slots, s.kind == "offboard") for s in face.stops]
    stops += [(0, 0, False, 0, False)] * (_MOST_STOPS - len(stops))
    row = (
        _HEX_NUMBERS[hex.id],
        _BONUS_GROUPS.get(hex.id, 0),
        STOP_AT.get((hex.id, 0), 0),
        len(hex.printed.stops),
        len(ends),
        ends + [0] * (MOST_ENDS - len(ends)),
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
