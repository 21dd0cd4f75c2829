"""Where a tile's track and stops are drawn, for both `roundhouse routes --svg` and the web client.

A point is a complex number, measured from the hex's centre with y running down.
"""

from cmath import phase, rect
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from math import copysign, pi, sqrt
from typing import NamedTuple

from roundhouse_rail.tiles import Tile

RADIUS = 50
APOTHEM = RADIUS * sqrt(3) / 2
EDGE_MIDPOINTS = tuple(rect(APOTHEM, pi / 2 + edge * pi / 3) for edge in range(6))

# Two stops on a tile slide along their track until they are this far from each other and each other's track.
_STOP_GAP, _TRACK_GAP = 34, 20
_ASIDE = 0.55j
_STOP_FRACTIONS = 0.5, 0.7, 0.3, 0.78, 0.22


class Curve(NamedTuple):
    """An arc about `pivot`, or a straight line if there is none."""

    start: complex
    end: complex
    pivot: complex | None = None

    @property
    def radius(self) -> float:
        """Positive if the arc runs clockwise on the screen, and 0 for a straight line."""
        return 0 if self.pivot is None else copysign(abs(self.start - self.pivot), self._angle(self.pivot))

    def at(self, fraction: float) -> complex:
        if self.pivot is None:
            return self.start + (self.end - self.start) * fraction
        return self.pivot + (self.start - self.pivot) * rect(1, self._angle(self.pivot) * fraction)

    def points(self) -> list[complex]:
        return [self.at(step / 8) for step in range(9)]

    def backwards(self) -> "Curve":
        return Curve(self.end, self.start, self.pivot)

    def _angle(self, pivot: complex) -> float:
        return phase((self.end - pivot) / (self.start - pivot))


def between(edge: int, other: int) -> Curve:
    """The curve that meets both edges at a right angle."""
    start, end = EDGE_MIDPOINTS[edge], EDGE_MIDPOINTS[other]
    if abs(edge - other) == 3:
        return Curve(start, end)
    return Curve(start, end, (start + end) * 2 * APOTHEM**2 / abs(start + end) ** 2)


def to_stop(tile: Tile, edge: int) -> Curve:
    stop = tile.stop_at[edge]
    assert stop is not None
    through = _curve_through(tile, stop)
    return Curve(EDGE_MIDPOINTS[edge], stop_centres(tile)[stop], through.pivot if through else None)


def curves(tile: Tile) -> Iterator[Curve]:
    for edge in sorted(tile.edges):
        if tile.stop_at[edge] is not None:
            yield to_stop(tile, edge)
        yield from (between(edge, other) for other in tile.onward[edge] if edge < other)


@cache
def stop_centres(tile: Tile) -> tuple[complex, ...]:
    through = [_curve_through(tile, stop) for stop in range(len(tile.stops))]
    if tile.bypass:
        # The stop stands aside, at a right angle to the track that passes it.
        return (EDGE_MIDPOINTS[min(tile.bypass)] * _ASIDE,)
    if len(through) < 2:
        return tuple(curve.at(0.5) if curve else 0j for curve in through)
    first, second = through
    if first and second:
        return _spread_along(first, second)
    # Two stops without track stand side by side, and leave the right corner to a label.
    return tuple(
        curve.at(0.5)
        if curve
        else EDGE_MIDPOINTS[exits[0]] / 2
        if exits
        else complex(x - 8 * bool(tile.label))
        for curve, exits, x in zip(through, tile.exits, (-15, 15), strict=True)
    )


def clearance(point: complex, obstacles: Iterable[complex]) -> float:
    return min((abs(point - obstacle) for obstacle in obstacles), default=RADIUS)


def _spread_along(first: Curve, second: Curve) -> tuple[complex, complex]:
    def room(centres: tuple[complex, complex]) -> float:
        one, other = centres
        from_track = clearance(one, second.points()), clearance(other, first.points())
        # Rounded, so that floating-point noise never breaks a tie.
        return round(min(abs(one - other), _STOP_GAP) + sum(min(gap, _TRACK_GAP) for gap in from_track), 2)

    return max(product(map(first.at, _STOP_FRACTIONS), map(second.at, _STOP_FRACTIONS)), key=room)


def _curve_through(tile: Tile, stop: int) -> Curve | None:
    """The track on which a stop sits. A lone city or off-board area is a hub with spokes instead."""
    is_hub = len(tile.stops) == 1 and tile.stops[stop].kind != "town"
    return None if is_hub or tile.bypass or len(tile.exits[stop]) != 2 else between(*tile.exits[stop])
