"""A position as the router's graph, assembled from precomputed rows. Importing this loads Numba."""

from functools import cache
from operator import getitem

import numpy as np

from roundhouse_rail.board import Board
from roundhouse_rail.routes.fitting import fitting_tiles
from roundhouse_rail.routes.numbering import numbering
from roundhouse_rail.routes.pieces import make_piece, piece_type
from roundhouse_rail.routes.position import Position, PositionToken, token_owners
from roundhouse_rail.spec import Spec
from roundhouse_router.compiler import compiled
from roundhouse_router.graph import NONE, STOP, Array, Graph

_LAY_BYTES = _TOKEN_BYTES = 3
_CITY = np.dtype([("free_slots", np.int32), ("has_marker", np.int32), ("diesel_revenue", np.int32)])


class GraphBuilder:
    """Builds the graphs of one title. Reuses its arrays, so a graph is valid only until the next call."""

    def __init__(self, spec: Spec) -> None:
        board, owners = spec.board, token_owners(spec)
        self._numbers, self._tokens = numbering(board), _token_rows(spec)
        self._pieces, self._lays = _pieces(board)
        self._late = {id: phase.late for id, phase in spec.phases.items()}
        self._owner_of = {
            id: owners.index(charter.token_owner) if charter.token_owner in owners else NONE
            for id, charter in spec.corporations.items()
        }
        self._first_marker = len(owners) - len(board.markers)
        self._top_pieces = np.zeros(len(board.hexes), np.int32)
        self._cities = np.zeros(len(self._numbers.place_of_stop), _CITY)
        self._stops = np.zeros((len(self._numbers.bonuses), len(self._cities)), STOP)
        self._segment_ends = np.zeros(len(board.hexes) * self._pieces["ends"].shape[1], np.int32)
        self.revenues = [tariff["revenue"].data for tariff in self._stops]
        """By tariff, each stop's revenue in the latest graph."""

    def graph(self, position: Position) -> Graph:
        """Raises LookupError for a piece that does not exist or fit. `check_pieces` can say which."""
        tiles = position.tiles
        ends = _fill_graph(
            self._pieces,
            b"".join(map(getitem, map(self._lays.__getitem__, tiles), tiles.values())),
            b"".join(map(self._tokens.__getitem__, position.tokens)),
            self._late[position.phase],
            self._owner_of[position.corporation],
            self._first_marker,
            self._top_pieces,
            self._cities,
            self._stops,
            self._segment_ends,
        )
        if ends == NONE:
            raise LookupError("a token has no slot")
        numbers, segment_ends = self._numbers, self._segment_ends[:ends]
        return Graph(numbers.side_count, self._stops, segment_ends, numbers.bonuses, numbers.stop_groups)


@cache
def _pieces(board: Board) -> tuple[Array, dict[str, dict[str, bytes]]]:
    """Every piece, the printed ones first, and by hex and lay the index of each other one."""
    pieces = [make_piece(board, hex, hex.printed) for hex in board.hexes.values()]
    lays: dict[str, dict[str, bytes]] = {id: {} for id in board.hexes}
    for id, hex in board.hexes.items():
        for lay, face in fitting_tiles(board, hex).items():
            lays[id][lay] = len(pieces).to_bytes(_LAY_BYTES)
            pieces.append(make_piece(board, hex, face))
    return np.array(pieces, piece_type(board)), lays


@cache
def _token_rows(spec: Spec) -> dict[PositionToken, bytes]:
    """Two bytes for the stop, and one for the owner."""
    return {
        PositionToken(hex, city, owner): stop.to_bytes(2) + number.to_bytes()
        for (hex, city), stop in numbering(spec.board).stop_at.items()
        for number, owner in enumerate(token_owners(spec))
    }


@compiled
def _fill_graph(
    pieces: Array,
    lays: bytes,
    tokens: bytes,
    late: bool,
    own: int,
    first_marker: int,
    top_pieces: Array,
    cities: Array,
    stops: Array,
    ends: Array,
) -> int:
    """Returns the number of segment ends, or NONE if a token has no slot.

    Going hex by hex makes ties independent of the input order.
    """
    for hex in range(len(top_pieces)):
        top_pieces[hex] = hex
    for lay in range(0, len(lays), _LAY_BYTES):
        row = (lays[lay] * 256 + lays[lay + 1]) * 256 + lays[lay + 2]
        top_pieces[pieces[row].hex] = row
    count = 0
    for hex in range(len(top_pieces)):
        piece = pieces[top_pieces[hex]]
        for end in range(
            len(piece.ends)
        ):  # A fixed number is copied faster, and the next hex overwrites the rest.
            ends[count + end] = piece.ends[end]
        count += piece.end_count
        for index in range(piece.stop_count):
            stop, city = stops[0, piece.first_stop + index], cities[piece.first_stop + index]
            stop.revenue = piece.late_revenues[index] if late else piece.revenues[index]
            stop.length, stop.ends = piece.lengths[index], piece.end_condition
            stop.terminal, stop.station = piece.offboard[index], False
            city.free_slots, city.has_marker = piece.slots[index], False
            city.diesel_revenue = piece.diesel_revenues[index]
    for token in range(0, len(tokens), _TOKEN_BYTES):
        number, owner = tokens[token] * 256 + tokens[token + 1], tokens[token + 2]
        stop, city = stops[0, number], cities[number]
        if city.free_slots == 0:
            return NONE
        city.free_slots -= 1
        city.has_marker |= owner >= first_marker
        stop.station |= owner == own
        stop.terminal = city.free_slots == 0 and not stop.station and not city.has_marker
    for number in range(len(cities) if len(stops) > 1 else 0):
        stops[1, number] = stops[0, number]
        if cities[number].diesel_revenue != NONE:
            stops[1, number].revenue = cities[number].diesel_revenue
    return count
