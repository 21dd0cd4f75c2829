"""A position as the router's graph, assembled from precomputed rows. Importing this loads Numba."""

from functools import cache

import numpy as np

from roundhouse_rail.board import HEXES, NEUTRAL
from roundhouse_rail.components import CORPORATIONS, PHASES
from roundhouse_rail.layout import token_owner
from roundhouse_rail.routes.pieces import (
    BONUSES,
    MAX_ENDS,
    PIECE,
    SIDE_COUNT,
    STOP_AT,
    fitting_tiles,
    make_piece,
    printed_pieces,
)
from roundhouse_rail.routes.position import OWNERS, Position, PositionToken
from roundhouse_router.compiler import compiled
from roundhouse_router.graph import NONE, STOP, Array, Graph

_HEX_COUNT = len(HEXES)
_NEUTRAL = OWNERS.index(NEUTRAL)
_OWNER_OF = {id: OWNERS.index(token_owner(id)) for id in CORPORATIONS}
_TOKEN_ROWS = {
    PositionToken(hex, city, owner): bytes((stop, number))
    for (hex, city), stop in STOP_AT.items()
    for number, owner in enumerate(OWNERS)
}
_CITY = np.dtype([("free_slots", np.int32), ("has_neutral", np.int32)])


class GraphBuilder:
    """Reuses its arrays, so a graph is valid only until the next call."""

    def __init__(self) -> None:
        self._lays = _lay_rows()
        self._printed = b"".join(piece.row for piece in printed_pieces().values())
        self._top_pieces = np.zeros(_HEX_COUNT, np.int32)
        self._cities = np.zeros(len(STOP_AT), _CITY)
        self._stops = np.zeros(len(STOP_AT), STOP)
        self._segment_ends = np.zeros(_HEX_COUNT * MAX_ENDS, np.int32)
        self.revenues = self._stops["revenue"].data
        """Each stop's revenue in the latest graph."""

    def graph(self, position: Position) -> Graph:
        """Raises LookupError for a piece that does not exist or fit. `check_pieces` can say which."""
        lays = self._lays
        rows = [lays[hex][laid] for hex, laid in position.tiles.items()]
        ends = _fill_graph(
            np.frombuffer(self._printed + b"".join(rows), PIECE),
            b"".join(map(_TOKEN_ROWS.__getitem__, position.tokens)),
            PHASES[position.phase].late,
            _OWNER_OF[position.corporation],
            self._top_pieces,
            self._cities,
            self._stops,
            self._segment_ends,
        )
        if ends == NONE:
            raise LookupError("a token has no slot")
        return Graph(SIDE_COUNT, self._stops, self._segment_ends[:ends], BONUSES)


@cache
def _lay_rows() -> dict[str, dict[str, bytes]]:
    return {
        id: {lay: make_piece(hex, face).row for lay, face in fitting_tiles(hex).items()}
        for id, hex in HEXES.items()
    }


@compiled
def _fill_graph(
    pieces: Array,
    tokens: bytes,
    late: bool,
    own: int,
    top_pieces: Array,
    cities: Array,
    stops: Array,
    ends: Array,
) -> int:
    """Returns the number of segment ends, or NONE if a token has no slot.

    A piece covers any earlier one on its hex. Going hex by hex makes ties independent of the input order.
    """
    for row in range(len(pieces)):
        top_pieces[pieces[row].hex] = row
    count = 0
    for hex in range(len(top_pieces)):
        piece = pieces[top_pieces[hex]]
        for end in range(piece.end_count):
            ends[count + end] = piece.ends[end]
        count += piece.end_count
        for index in range(piece.stop_count):
            stop, city = stops[piece.first_stop + index], cities[piece.first_stop + index]
            stop.revenue = piece.late_revenues[index] if late else piece.revenues[index]
            stop.length, stop.bonus_group = piece.lengths[index], piece.bonus_group
            stop.terminal, stop.station = piece.offboard[index], False
            city.free_slots, city.has_neutral = piece.slots[index], False
    for token in range(len(tokens) >> 1):
        stop, city, owner = stops[tokens[2 * token]], cities[tokens[2 * token]], tokens[2 * token + 1]
        if city.free_slots == 0:
            return NONE
        city.free_slots -= 1
        city.has_neutral |= owner == _NEUTRAL
        stop.station |= owner == own
        stop.terminal = city.free_slots == 0 and not stop.station and not city.has_neutral
    return count
