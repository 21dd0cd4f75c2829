"""A board's stops, sides and segments, as a graph has them, and the part of a tile that each stands for."""

from collections.abc import Sized

from msgspec import Struct

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_routing.rules.graphs.form import MAX_SIZES
from roundhouse_routing.rules.hexes.board import Board, Hex
from roundhouse_routing.rules.hexes.tiles import BROAD, BUILT, End, Fields, Path, group_names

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
        self.stops: list[Fields] = []
        self.sides: dict[str, None] = {}
        self.segments: list[Fields] = []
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
        tile, corporation = hex.tile, self._board.given.corporation
        groups = hex.given.groups and group_names(hex.given.groups, f"hexes.{hex.id}.groups")
        for index, printed in enumerate(tile.stops):
            stop = {"id": f"{hex.id}.{index}", **printed.fields}
            if groups:
                stop["groups"] = [*stop.get("groups", ()), *groups]
            if tokens := hex.tokens.get(index):
                if any(token.owner == corporation for token in tokens):
                    stop["station"] = True
                elif len(tokens) == printed.slots and not any(token.neutral for token in tokens):
                    stop["blocked"] = True
            if printed.kind == "offboard" or (index in tile.termini and not tile.has_through_path(index)):
                stop["blocked"] = True
            self._add_stop(stop, Origin(hex, index))
            if index in tile.termini and "blocked" not in stop:
                # Terminal paths lead to a blocked copy, and a group keeps a route from visiting both.
                stop["groups"] = [*stop.get("groups", ()), BUILT + stop["id"]]
                self._add_stop(stop | {"id": stop["id"] + _TERMINAL, "blocked": True}, Origin(hex, index))
        _require_room(self.stops, "stops")

    def _add_stop(self, stop: Fields, origin: Origin) -> None:
        self.stops.append(stop)
        self.stop_origins[stop["id"]] = origin

    def _add_paths(self, hex: Hex) -> None:
        for index, path in enumerate(hex.tile.paths):
            one, other = path.ends
            first, second = self._point(hex, path, one), self._point(hex, path, other)
            if not (first and second):
                continue
            segment = {"ends": [first, second], "hex": hex.id, **path.fields}
            if hex.tile.mixed_edges:
                # Each gauge has sides of its own, so a group keeps a run from crossing an edge on both.
                points = zip((first, second), path.ends, strict=True)
                shared = [f"{BUILT}{id} in {hex.id}" for id, end in points if end in hex.tile.mixed_edges]
                segment["groups"] = [*segment.get("groups", ()), *shared]
            if path.gauges is BROAD or (one.is_stop and other.is_stop):
                self._add_segment(segment, path, Origin(hex, index, path.gauges))
                continue
            for gauge in path.gauges:
                ends = [
                    id if end.is_stop or gauge in BROAD else f"{id} {gauge}"
                    for id, end in zip((first, second), path.ends, strict=True)
                ]
                self._add_segment(segment | {"ends": ends}, path, Origin(hex, index, (gauge,)))
        _require_room(self.segments, "segments")
        _require_room(self.sides, "sides")

    def _add_segment(self, segment: Fields, path: Path, origin: Origin) -> None:
        (one, other), (first, second) = path.ends, segment["ends"]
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


def _require_room(built: Sized, kind: str) -> None:
    if len(built) > MAX_SIZES[kind]:
        raise Refusal(
            "hexes_too_many",
            "hexes: the map has more than {limit} {things}.",
            limit=MAX_SIZES[kind],
            things=_COUNTED[kind],
        )
