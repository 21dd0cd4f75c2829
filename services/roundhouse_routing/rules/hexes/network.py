"""A board's stops, sides and segments, as a graph has them, and the part of a tile that each stands for."""

from collections.abc import Sized

from msgspec import Struct
from msgspec.structs import replace

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_routing.rules.graphs.form import MAX_SIZES, SegmentForm, StopForm
from roundhouse_routing.rules.hexes.board import Board, Hex
from roundhouse_routing.rules.hexes.tiles import BROAD, End, Path

_BUILT = "#"
"""Starts the names of the groups that the builder adds."""
_TERMINAL = " terminal"
_COUNTED = {
    "stops": Words("hexes.stops", "stops"),
    "segments": Words("hexes.paths", "paths"),
    "sides": Words("hexes.sides", "borders with track"),
}


class Origin(Struct):
    hex: Hex
    number: int
    """The index in the tile's stops or paths."""
    gauges: tuple[str, ...] = ()


class Network:
    """A stop's id is `B7.0`. A side's is `B7/e2`, and then its lane and its gauge if it has them."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.stops: list[StopForm] = []
        self.sides: dict[str, None] = {}
        self.segments: list[SegmentForm] = []
        self.stop_origins: dict[str, Origin] = {}
        self.segment_origins: list[Origin] = []
        for hex in board.hexes.values():
            if hex.tile.stops:
                self._add_stops(hex)
            if hex.tile.paths:
                self._add_paths(hex)

    def ids_of(self, hex: Hex, stop: int) -> list[str]:
        """A stop that has both terminal and other paths is two stops of the graph."""
        id = f"{hex.id}.{stop}"
        return [id, id + _TERMINAL] if id + _TERMINAL in self.stop_origins else [id]

    def _add_stops(self, hex: Hex) -> None:
        tile = hex.tile
        for index, printed in enumerate(tile.stops):
            given = printed.given
            stop = StopForm(
                id=f"{hex.id}.{index}",
                revenue=given.revenue,
                length=given.length,
                groups=_users_groups(given.groups + hex.given.groups),
                revenue_by_train=given.revenue_by_train,
                length_by_train=given.length_by_train,
                min_stops=given.min_stops,
                always_paid=given.always_paid,
            )
            if tokens := hex.tokens.get(index):
                stop.station = any(token.owner == self._board.given.corporation for token in tokens)
                is_open = len(tokens) < printed.slots or any(token.neutral for token in tokens)
                stop.blocked = not (stop.station or is_open)
            if printed.kind == "offboard" or (index in tile.termini and not tile.has_through_path(index)):
                stop.blocked = True
            self._add_stop(stop, Origin(hex, index))
            if index in tile.termini and not stop.blocked:
                # Terminal paths lead to a blocked copy, and a group keeps a route from visiting both.
                stop.groups += (_BUILT + stop.id,)
                self._add_stop(replace(stop, id=stop.id + _TERMINAL, blocked=True), Origin(hex, index))
        _require_room(self.stops, "stops")

    def _add_stop(self, stop: StopForm, origin: Origin) -> None:
        self.stops.append(stop)
        self.stop_origins[stop.id] = origin

    def _add_paths(self, hex: Hex) -> None:
        for index, path in enumerate(hex.tile.paths):
            (one, other), given = path.ends, path.given
            points = self._point(hex, path, one), self._point(hex, path, other)
            if "" in points:
                continue
            groups = given.groups and _users_groups(given.groups)
            if mixed := hex.tile.mixed_edges:
                # Each gauge has sides of its own, so a group keeps a run from crossing an edge on both.
                crossed = (id for id, end in zip(points, path.ends, strict=True) if end in mixed)
                groups += tuple(f"{_BUILT}{id} in {hex.id}" for id in crossed)
            segment = SegmentForm(points, hex.id, given.revenue, given.length, given.length_by_train, groups)
            if path.gauges is BROAD or (one.is_stop and other.is_stop):
                self._add_segment(segment, path, Origin(hex, index, path.gauges))
                continue
            for gauge in path.gauges:
                ends = tuple(
                    id if end.is_stop or gauge in BROAD else f"{id} {gauge}"
                    for id, end in zip(points, path.ends, strict=True)
                )
                self._add_segment(replace(segment, ends=ends), path, Origin(hex, index, (gauge,)))
        _require_room(self.segments, "segments")
        _require_room(self.sides, "sides")

    def _add_segment(self, segment: SegmentForm, path: Path, origin: Origin) -> None:
        (one, other), (first, second) = path.ends, segment.ends
        if not one.is_stop:
            self.sides[first] = None
        if not other.is_stop:
            self.sides[second] = None
        self.segments.append(segment)
        self.segment_origins.append(origin)

    def _point(self, hex: Hex, path: Path, end: End) -> str:
        """The id of a stop, or of a broad side. It is empty where track leads nowhere."""
        is_stop, number, lane = end
        if is_stop:
            return self.ids_of(hex, number)[-1] if end is path.terminus else f"{hex.id}.{number}"
        edge = (number + hex.given.rotation) % 6
        if not (beyond := self._board.beyond(hex, edge)):
            return ""
        # A side is named from the hex whose edge 0, 1 or 2 it is. From the other, its lanes are mirrored.
        if edge >= 3:
            hex, edge, lane = beyond, edge - 3, -lane
        return f"{hex.id}/e{edge}{lane:+}" if lane else f"{hex.id}/e{edge}"


def _users_groups(names: tuple[str, ...]) -> tuple[str, ...]:
    """Kept apart from the builder's own."""
    return names and tuple(_BUILT + name if name.startswith(_BUILT) else name for name in names)


def _require_room(built: Sized, kind: str) -> None:
    if len(built) > MAX_SIZES[kind]:
        raise Refusal(
            "hexes_too_many",
            "hexes: the map has more than {limit} {things}.",
            limit=MAX_SIZES[kind],
            things=_COUNTED[kind],
        )
