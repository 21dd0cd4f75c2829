"""Finds the hex sides and stops that a corporation's track connects to its stations.

Every hex side and every stop is one bit of an integer, so testing whether a route has used it is one `&`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from roundhouse_rail.board import Board
from roundhouse_rail.layout import Layout
from roundhouse_rail.tiles import Stop, Tile, opposite


@dataclass(frozen=True, eq=False, slots=True)
class _Crossing:
    """A hex side, crossed in one direction."""

    grid: "_Grid"
    side: int
    reaches: int
    """The bits that the crossing adds to what is reachable: its side, and its direction if that is wanted."""
    into: str
    edge: int
    bypasses: bool


class _Grid:
    """The bits and crossings of a board."""

    def __init__(self, board: Board, directed: bool) -> None:
        bits, hexes = (1 << n for n in count()), board.hexes
        self.stops = {(id, n): next(bits) for id, hex in hexes.items() for n in range(len(hex.printed.stops))}
        beyond = {
            (id, e): other for id, hex in hexes.items() for e, other in enumerate(hex.neighbours) if other
        }
        sides = {(id, other): next(bits) for (id, _), other in beyond.items() if id < other}
        self.sides_of: dict[str, list[tuple[int, int]]] = {id: [] for id in hexes}
        self.entries = {
            (other, opposite(edge)): next(bits) for (_, edge), other in beyond.items() if directed
        }
        self.leaving: dict[tuple[str, int], tuple[_Crossing, ...]] = {}
        """By hex and edge: one crossing, and a second where a bypass begins on the far side."""
        for (id, edge), other in beyond.items():
            side, entry = sides[min(id, other), max(id, other)], opposite(edge)
            self.sides_of[id].append((edge, side))
            ways = (False, True) if entry in hexes[other].printed.bypass else (False,)
            reaches = side | self.entries.get((other, entry), 0)
            self.leaving[id, edge] = tuple(_Crossing(self, side, reaches, other, entry, way) for way in ways)


_grid = cache(_Grid)
_PartialRoute = tuple[_Crossing, int]
"""The side to cross next, and the bits of the sides and stops used so far."""


class ReachableTrack(NamedTuple):
    grid: _Grid
    bits: int

    def edges(self, hex: str) -> set[int]:
        """The edges of this hex that the corporation's track reaches."""
        return {edge for edge, side in self.grid.sides_of[hex] if self.bits & side}

    def stops(self) -> list[tuple[str, int]]:
        bits = self.bits
        return [place for place, bit in self.grid.stops.items() if bits & bit]

    def stop(self, hex: str, stop: int) -> bool:
        return bool(self.bits & self.grid.stops[hex, stop])


@lru_cache(maxsize=256)
def reachable_track(layout: Layout, owner: str) -> ReachableTrack:
    """Every side and stop to which a train of unlimited length could run from one of the owner's stations."""
    grid = _grid(layout.board, False)
    return ReachableTrack(grid, _Search(grid, layout, owner).run())


@lru_cache(maxsize=64)
def entered_edges(
    layout: Layout, owner: str, avoiding: tuple[str, int] | None = None
) -> frozenset[tuple[str, int]]:
    """Each hex and edge by which such a train could enter, without crossing the side `avoiding`.

    This is slower to find than the sides alone.
    """
    grid = _grid(layout.board, True)
    bits = _Search(grid, layout, owner, grid.leaving[avoiding][0].side if avoiding else 0).run()
    return frozenset(entry for entry, bit in grid.entries.items() if bits & bit)


def nearest_stops(layout: Layout, owner: str) -> Iterator[Stop]:
    """Each stop that plain track joins to a station. Any such stop makes a route."""
    grid = _grid(layout.board, False)
    for station in layout.stations(owner):
        pending = _departures(grid, layout, station.hex, station.city)
        while pending:
            crossing, used = pending.pop()
            if used & crossing.side:
                continue
            face = layout.faces[crossing.into]
            stop, onward = _follow(crossing, face)
            if not stop:
                pending += [(following, used | crossing.side) for following in onward]
            elif not used & stop:
                yield face.stops[face.stop_at[crossing.edge] or 0]


def _departures(grid: _Grid, layout: Layout, hex: str, city: int) -> list[_PartialRoute]:
    exits = layout.faces[hex].exits[city]
    return [(crossing, grid.stops[hex, city]) for edge in exits for crossing in grid.leaving[hex, edge]]


@cache
def _follow(crossing: _Crossing, face: Tile) -> tuple[int, tuple[_Crossing, ...]]:
    """The bit of the stop that a crossing leads to (0 for none), and the crossings out of that hex."""
    grid, hex, stop = crossing.grid, crossing.into, face.stop_at[crossing.edge]
    if stop is None or crossing.bypasses:
        bit, exits = 0, face.onward[crossing.edge]
    else:
        bit, exits = grid.stops[hex, stop], () if face.stops[stop].kind == "offboard" else face.exits[stop]
    return bit, tuple(out for edge in exits if edge != crossing.edge for out in grid.leaving[hex, edge])


class _Search:
    """Finds what is reachable, given that a route may use no side or stop twice.

    That rule makes the result depend on the path, and trying every path is slow. A greedy search, with one
    path to each crossing, gives a lower bound. A flood fill that ignores the rule gives an upper bound. Paths
    are enumerated only for what lies between the two.
    """

    def __init__(self, grid: _Grid, layout: Layout, owner: str, avoided: int = 0) -> None:
        self.faces = layout.faces
        self.blocked = sum(grid.stops[city] for city in layout.blocking(owner))
        stations = layout.stations(owner)
        self.starts = [
            (crossing, used | avoided)
            for token in stations
            for crossing, used in _departures(grid, layout, token.hex, token.city)
        ]
        self.reached = sum(grid.stops[token.hex, token.city] for token in stations)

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
            self.reached |= crossing.reaches | stop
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
            found |= crossing.reaches | stop
            if not (self.blocked | forbidden) & stop:
                crossings += onward
        return found

    def _advance(self, crossing: _Crossing, used: int, wanted: int) -> list[_PartialRoute]:
        """Cross one side, and return the continuations that might still reach something in `wanted`."""
        if used & crossing.side:
            return []
        stop, onward = _follow(crossing, self.faces[crossing.into])
        self.reached |= crossing.reaches | stop
        if (self.blocked | used) & stop:
            return []
        used |= crossing.side | stop
        if len(onward) > 1 and not self._flood_fill(list(onward), set(), forbidden=used) & wanted:
            return []
        return [(following, used) for following in onward]
