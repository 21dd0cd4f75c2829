"""Finds the hex sides and stops that a corporation's track connects to its stations.

Every hex side and every stop is one bit of an integer, so testing whether a route has used it is one `&`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from roundhouse_rail.board import HEXES, Tile, opposite
from roundhouse_rail.layout import Layout


@dataclass(frozen=True, eq=False, slots=True)
class _Crossing:
    """A hex side, crossed in one direction."""

    side: int
    into: str
    edge: int


_bits = (1 << n for n in count())
_STOP_BITS = {(hex, stop): next(_bits) for hex in HEXES for stop in range(2)}
_SIDE_BITS = {(a, b): next(_bits) for a, hex in HEXES.items() for b in hex.neighbours if b and a < b}
_CROSSINGS = {
    (id, edge): _Crossing(_SIDE_BITS[min(id, other), max(id, other)], other, opposite(edge))
    for id, hex in HEXES.items()
    for edge, other in enumerate(hex.neighbours)
    if other
}
_SIDES_OF = {
    hex: [(edge, _CROSSINGS[hex, edge].side) for edge in range(6) if (hex, edge) in _CROSSINGS]
    for hex in HEXES
}
_PartialRoute = tuple[_Crossing, int]
"""The side to cross next, and the bits of the sides and stops used so far."""


class ReachableTrack(NamedTuple):
    bits: int

    def edges(self, hex: str) -> set[int]:
        """The edges of this hex that the corporation's track reaches."""
        return {edge for edge, side in _SIDES_OF[hex] if self.bits & side}

    def stop(self, hex: str, stop: int) -> bool:
        return bool(self.bits & _STOP_BITS[hex, stop])


@lru_cache(maxsize=256)
def reachable_track(layout: Layout, corporation: str) -> ReachableTrack:
    """Every side and stop to which a train of unlimited length could run from one of the stations."""
    return ReachableTrack(_Search(layout, corporation).run())


def nearest_stops(layout: Layout, corporation: str) -> Iterator[str]:
    """The hex of each stop that plain track joins to a station. Any such stop makes a route."""
    for station in layout.stations(corporation):
        pending = _departures(layout, station.hex, station.city)
        while pending:
            crossing, used = pending.pop()
            if used & crossing.side:
                continue
            stop, onward = _follow(crossing, layout.faces[crossing.into])
            if not stop:
                pending += [(following, used | crossing.side) for following in onward]
            elif not used & stop:
                yield crossing.into


def _departures(layout: Layout, hex: str, city: int) -> list[_PartialRoute]:
    return [(_CROSSINGS[hex, edge], _STOP_BITS[hex, city]) for edge in layout.faces[hex].exits[city]]


@cache
def _follow(crossing: _Crossing, face: Tile) -> tuple[int, tuple[_Crossing, ...]]:
    """The bit of the stop that a crossing leads to (0 for none), and the crossings out of that hex."""
    hex, stop = crossing.into, face.stop_at[crossing.edge]
    if stop is None:
        return 0, tuple(_CROSSINGS[hex, edge] for edge in face.onward[crossing.edge])
    exits = () if face.stops[stop].kind == "offboard" else face.exits[stop]
    return _STOP_BITS[hex, stop], tuple(_CROSSINGS[hex, edge] for edge in exits if edge != crossing.edge)


class _Search:
    """Finds what is reachable, given that a route may use no side or stop twice.

    That rule makes the result depend on the path, and trying every path is slow. A greedy search, with one
    path to each crossing, gives a lower bound. A flood fill that ignores the rule gives an upper bound. Paths
    are enumerated only for what lies between the two.
    """

    def __init__(self, layout: Layout, corporation: str) -> None:
        self.faces = layout.faces
        self.blocked = sum(_STOP_BITS[city] for city in layout.blocking(corporation))
        stations = layout.stations(corporation)
        self.starts = [start for token in stations for start in _departures(layout, token.hex, token.city)]
        self.reached = sum(_STOP_BITS[token.hex, token.city] for token in stations)

    def run(self) -> int:
        crossed, rejected = self._search_greedily()
        uncertain = self._flood_fill(rejected, crossed, forbidden=0)
        pending = list(self.starts)
        while pending and uncertain & ~self.reached:
            pending += self._advance(*pending.pop(), wanted=uncertain & ~self.reached)
        return self.reached

    def _search_greedily(self) -> tuple[set[_Crossing], list[_Crossing]]:
        crossed: set[_Crossing] = set()
        rejected: list[_Crossing] = []
        pending = list(self.starts)
        while pending:
            crossing, used = pending.pop()
            if crossing in crossed:
                continue
            stop, onward = _follow(crossing, self.faces[crossing.into])
            if used & crossing.side:
                rejected.append(crossing)
                continue
            crossed.add(crossing)
            self.reached |= crossing.side | stop
            if used & stop:
                rejected += onward
            elif not self.blocked & stop:
                used |= crossing.side | stop
                for following in onward:
                    pending.append((following, used))
        return crossed, rejected

    def _flood_fill(self, crossings: list[_Crossing], crossed: set[_Crossing], forbidden: int) -> int:
        """The sides and stops beyond these crossings, for a train that may loop but not touch `forbidden`."""
        found = 0
        while crossings:
            crossing = crossings.pop()
            if crossing in crossed or forbidden & crossing.side:
                continue
            crossed.add(crossing)
            stop, onward = _follow(crossing, self.faces[crossing.into])
            found |= crossing.side | stop
            if not (self.blocked | forbidden) & stop:
                crossings += onward
        return found

    def _advance(self, crossing: _Crossing, used: int, wanted: int) -> list[_PartialRoute]:
        """Cross one side, and return the continuations that might still reach something in `wanted`."""
        if used & crossing.side:
            return []
        stop, onward = _follow(crossing, self.faces[crossing.into])
        self.reached |= crossing.side | stop
        if (self.blocked | used) & stop:
            return []
        used |= crossing.side | stop
        if len(onward) > 1 and not self._flood_fill(list(onward), set(), forbidden=used) & wanted:
            return []
        return [(following, used) for following in onward]
