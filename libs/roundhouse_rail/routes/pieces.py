"""Each hex of a map, with what lies on it, as a precomputed part of the router's graph."""

from functools import cache
from typing import Any

import numpy as np

from roundhouse_rail.board import Board, Hex
from roundhouse_rail.routes.fitting import every_face
from roundhouse_rail.routes.numbering import numbering
from roundhouse_rail.tiles import Stop, Tile
from roundhouse_router.graph import NONE

# Each size of piece compiles the graph's builder again, so boards share this one if they can.
_USUAL_ENDS, _USUAL_STOPS = 12, 2
_NO_STOP = Stop("", 0, 0, 0, False)


@cache
def piece_type(board: Board) -> np.dtype[Any]:
    faces = every_face(board)
    ends = max(_USUAL_ENDS, *(sum(map(len, face.onward)) + 2 * sum(map(len, face.exits)) for face in faces))
    stops = max(_USUAL_STOPS, *(len(face.stops) for face in faces))
    of_stops = "revenues", "late_revenues", "diesel_revenues", "lengths", "slots", "offboard"
    return np.dtype(
        [
            ("end_condition", np.int64),
            ("hex", np.int16),
            ("first_stop", np.int16),
            ("stop_count", np.int16),
            ("end_count", np.int16),
            ("ends", np.int16, ends),
            *((field, np.int16, stops) for field in of_stops),
        ],
        align=True,
    )


def make_piece(board: Board, hex: Hex, face: Tile) -> tuple[Any, ...]:
    """A record of `piece_type`."""
    numbers, piece = numbering(board), piece_type(board)
    ends = _segment_ends(board, hex, face)
    stops = [
        (
            s.revenue,
            s.late_revenue,
            NONE if s.diesel_revenue is None else s.diesel_revenue,
            s.counts,
            s.slots,
            s.kind == "offboard",
        )
        for s in (*face.stops, *[_NO_STOP] * (piece["slots"].shape[0] - len(face.stops)))
    ]
    return (
        numbers.end_conditions.get(hex.id, 0),
        numbers.hex_numbers[hex.id],
        numbers.stop_at.get((hex.id, 0), 0),
        len(hex.printed.stops),
        len(ends),
        ends + [0] * (piece["ends"].shape[0] - len(ends)),
        *zip(*stops, strict=True),
    )


def _segment_ends(board: Board, hex: Hex, face: Tile) -> list[int]:
    numbers = numbering(board)
    points = {edge: numbers.face_between[hex.id, other] for edge, other in enumerate(hex.neighbours) if other}
    plain = [(points[edge], points[to]) for edge in range(6) for to in face.onward[edge] if edge < to]
    to_stops = [
        (points[edge], 2 * numbers.side_count + numbers.stop_at[hex.id, stop])
        for stop, edges in enumerate(face.exits)
        for edge in edges
    ]
    return [end for segment in plain + to_stops for end in segment]
