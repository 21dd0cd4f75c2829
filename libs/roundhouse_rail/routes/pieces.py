"""Each hex of the map, with what lies on it, as a ready-made part of the router's graph."""

from functools import cache
from typing import NamedTuple

import numpy as np

from roundhouse_rail.board import (
    HEXES,
    HUDSON_BAY,
    HUDSON_BAY_BONUS,
    HUDSON_BAY_PARTNERS,
    Face,
    Hex,
    tile_face,
)
from roundhouse_router.graph import STOP

_BORDERS = sorted({(hex.id, other) for hex in HEXES.values() for other in hex.neighbours if other})
_SIDES = [(one, other) for one, other in _BORDERS if one < other]
SIDE_COUNT = len(_SIDES)

HEX_OF_FACE = [hex for side in _SIDES for hex in side]
_FACES = {(hex, HEX_OF_FACE[face ^ 1]): face for face, hex in enumerate(HEX_OF_FACE)}

# No tile has more stops than the hex that it fits, so a stop keeps its number whatever is laid.
PLACE_OF_STOP = [(hex.id, index) for hex in HEXES.values() for index in range(len(hex.printed.stops))]
STOP_AT = {place: stop for stop, place in enumerate(PLACE_OF_STOP)}

_BONUS_GROUPS = {HUDSON_BAY: 1} | dict.fromkeys(HUDSON_BAY_PARTNERS, 2)
BONUSES = np.array([[0, 0, 0], [0, 0, HUDSON_BAY_BONUS], [0, HUDSON_BAY_BONUS, 0]], np.int32)


class Piece(NamedTuple):
    """Its rows of the graph are bytes, because joining those is the quickest way to build an array."""

    face: Face
    segment_ends: bytes
    early_stops: bytes
    late_stops: bytes


def laid_piece(hex: str, tile: str, rotation: int) -> Piece:
    return _piece(HEXES[hex], tile_face(tile, rotation))


@cache
def printed_pieces() -> dict[str, Piece]:
    return {id: _piece(hex, hex.printed) for id, hex in HEXES.items()}


def _piece(hex: Hex, face: Face) -> Piece:
    return Piece(face, _segment_ends(hex, face), _stops(hex, face, late=False), _stops(hex, face, late=True))


def _segment_ends(hex: Hex, face: Face) -> bytes:
    points = {edge: _FACES[hex.id, other] for edge, other in enumerate(hex.neighbours) if other}
    plain = [(points[edge], points[to]) for edge in range(6) for to in face.onward[edge] if edge < to]
    to_stops = [
        (points[edge], 2 * SIDE_COUNT + STOP_AT[hex.id, stop])
        for stop, edges in enumerate(face.exits)
        for edge in edges
    ]
    return np.array(plain + to_stops, np.int32).tobytes()


def _stops(hex: Hex, face: Face, *, late: bool) -> bytes:
    rows = np.zeros(len(hex.printed.stops), STOP)
    for index, stop in enumerate(face.stops):
        revenue = stop.late_revenue if late else stop.revenue
        rows[index] = (revenue, stop.counts, _BONUS_GROUPS.get(hex.id, 0), stop.kind == "offboard", False)
    return rows.tobytes()
