"""What a corporation's track leads to.

Every hex side and every stop is one bit of an integer, so that "used already" is one `&`.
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
_STOPS = {(hex, stop): next(_bits) for hex in HEXES for stop in range(2)}
_SIDES = {(a, b): next(_bits) for a, hex in HEXES.items() for b in hex.neighbours if b and a < b}
_LEAVING = {
    (id, edge): _Crossing(_SIDES[min(id, other), max(id, other)], other, opposite(edge))
    for id, hex in HEXES.items()
    for edge, other in enumerate(hex.neighbours)
    if other
}
_SIDES_OF = {
    hex: [(edge, _LEAVING[hex, edge].side) for edge in range(6) if (hex, edge) in _LEAVING] for hex in HEXES
}
_Trail = tuple[_Crossing, int]
"""The side to cross next, and the sides and stops used on the way to it."""


class Reach(NamedTuple):
    bits: int

    def edges(self, hex: str) -> set[int]:
        """Those of the hex whose sides are reached."""
        return {edge for edge, side in _SIDES_OF[hex] if self.bits & side}

    def stop(self, hex: str, stop: int) -> bool:
        return bool(self.bits & _STOPS[hex, stop])


@lru_cache(maxsize=256)
def reach(layout: Layout, corporation: str) -> Reach:
    """Every side and stop to which a train of unlimited length could run from one of the stations."""
    return Reach(_Survey(layout, corporation).run())


def nearest_stops(layout: Layout, corporation: str) -> Iterator[tuple[str, int]]:
    """The stops that plain track joins to a station. The corporation has a route if there is any."""
    for station in layout.stations(corporation):
        trails = _departures(layout, station.hex, station.city)
        while trails:
            crossing, used = trails.pop()
            if used & crossing.side:
                continue
            face = layout.faces[crossing.into]
            stop, onward = _beyond(crossing, face)
            if not stop:
                trails += [(further, used | crossing.side) for further in onward]
            elif not used & stop:
                yield crossing.into, face.stop_at[crossing.edge] or 0


def _departures(layout: Layout, hex: str, city: int) -> list[_Trail]:
    return [(_LEAVING[hex, edge], _STOPS[hex, city]) for edge in layout.faces[hex].exits[city]]


@cache
def _beyond(crossing: _Crossing, face: Tile) -> tuple[int, tuple[_Crossing, ...]]:
    """The stop that a crossing leads to (0 for none), and the ways out of that hex."""
    hex, stop = crossing.into, face.stop_at[crossing.edge]
    if stop is None:
        return 0, tuple(_LEAVING[hex, edge] for edge in face.onward[crossing.edge])
    exits = () if face.stops[stop].kind == "offboard" else face.exits[stop]
    return _STOPS[hex, stop], tuple(_LEAVING[hex, edge] for edge in exits if edge != crossing.edge)


class _Survey:
    """A train may not turn round by using a side or stop twice, so what it reaches depends on its way there.

    Trying one way to each crossing finds too little at worst, and ignoring that rule finds too much at worst.
    Only where the two differ is every way tried.
    """

    def __init__(self, layout: Layout, corporation: str) -> None:
        self.faces = layout.faces
        self.blocked = sum(_STOPS[city] for city in layout.blocking(corporation))
        stations = layout.stations(corporation)
        self.starts = [trail for token in stations for trail in _departures(layout, token.hex, token.city)]
        self.reached = sum(_STOPS[token.hex, token.city] for token in stations)

    def run(self) -> int:
        crossed, turned_back = self._try_one_way_each()
        doubtful = self._flood(turned_back, crossed, barred=0)
        trails = list(self.starts)
        while trails and doubtful & ~self.reached:
            trails += self._advance(*trails.pop(), wanted=doubtful & ~self.reached)
        return self.reached

    def _try_one_way_each(self) -> tuple[set[_Crossing], list[_Crossing]]:
        crossed: set[_Crossing] = set()
        turned_back: list[_Crossing] = []
        trails = list(self.starts)
        while trails:
            crossing, used = trails.pop()
            if crossing in crossed:
                continue
            stop, onward = _beyond(crossing, self.faces[crossing.into])
            if used & crossing.side:
                turned_back.append(crossing)
                continue
            crossed.add(crossing)
            self.reached |= crossing.side | stop
            if used & stop:
                turned_back += onward
            elif not self.blocked & stop:
                used |= crossing.side | stop
                for further in onward:
                    trails.append((further, used))
        return crossed, turned_back

    def _flood(self, crossings: list[_Crossing], crossed: set[_Crossing], barred: int) -> int:
        """All that lies beyond these crossings, for a train that may loop but not touch what is barred."""
        found = 0
        while crossings:
            crossing = crossings.pop()
            if crossing in crossed or barred & crossing.side:
                continue
            crossed.add(crossing)
            stop, onward = _beyond(crossing, self.faces[crossing.into])
            found |= crossing.side | stop
            if not (self.blocked | barred) & stop:
                crossings += onward
        return found

    def _advance(self, crossing: _Crossing, used: int, wanted: int) -> list[_Trail]:
        """Cross one side; then the ways on that might still lead to something wanted."""
        if used & crossing.side:
            return []
        stop, onward = _beyond(crossing, self.faces[crossing.into])
        self.reached |= crossing.side | stop
        if (self.blocked | used) & stop:
            return []
        used |= crossing.side | stop
        if len(onward) > 1 and not self._flood(list(onward), set(), barred=used) & wanted:
            return []
        return [(further, used) for further in onward]
