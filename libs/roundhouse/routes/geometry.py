"""Where track and stops lie on the page. A point is a complex number, with y running down."""

from cmath import phase, rect
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import pi, sqrt
from typing import NamedTuple

from roundhouse_rail.board import Hex, Tile

RADIUS = 64
APOTHEM = RADIUS * sqrt(3) / 2
SIDES = tuple(rect(APOTHEM, pi / 2 + edge * pi / 3) for edge in range(6))
"""The middle of each edge."""
CORNERS = tuple(rect(RADIUS, pi / 3 + edge * pi / 3) for edge in range(6))
"""Edge e runs from corner e to corner e + 1."""

# Two stops on a hex slide along their track until they are this far apart.
_APART = 44


class Track(NamedTuple):
    """An arc about `pivot`, or a straight if there is none."""

    start: complex
    end: complex
    pivot: complex | None = None

    def at(self, fraction: float) -> complex:
        if self.pivot is None:
            return self.start + (self.end - self.start) * fraction
        return self.pivot + (self.start - self.pivot) * rect(1, self._angle(self.pivot) * fraction)

    def samples(self) -> list[complex]:
        return [self.at(step / 10) for step in range(11)]

    def backwards(self) -> "Track":
        return Track(self.end, self.start, self.pivot)

    def step(self, origin: complex) -> str:
        """The command of an SVG path that follows it from its start."""
        if self.pivot is None:
            return f"L{pair(origin + self.end)}"
        radius, clockwise = abs(self.start - self.pivot), self._angle(self.pivot) > 0
        return f"A{radius:.0f},{radius:.0f} 0 0 {clockwise:d} {pair(origin + self.end)}"

    def _angle(self, pivot: complex) -> float:
        return phase((self.end - pivot) / (self.start - pivot))


def pair(point: complex) -> str:
    return f"{point.real:z.1f},{point.imag:z.1f}"


def centre(hex: Hex) -> complex:
    return complex(RADIUS * (1 + 1.5 * hex.column), APOTHEM * (1 + hex.row))


def between(edge: int, other: int) -> Track:
    """It meets both edges at a right angle."""
    start, end = SIDES[edge], SIDES[other]
    if abs(edge - other) == 3:
        return Track(start, end)
    return Track(start, end, (start + end) * 2 * APOTHEM**2 / abs(start + end) ** 2)


def to_stop(face: Tile, edge: int) -> Track:
    stop = face.stop_at[edge]
    assert stop is not None
    line = _line_through(face, stop)
    return Track(SIDES[edge], stop_places(face)[stop], line.pivot if line else None)


def tracks(face: Tile) -> Iterator[Track]:
    for edge in sorted(face.edges):
        if face.stop_at[edge] is not None:
            yield to_stop(face, edge)
        yield from (between(edge, other) for other in face.onward[edge] if edge < other)


@cache
def stop_places(face: Tile) -> tuple[complex, ...]:
    lines = [_line_through(face, stop) for stop in range(len(face.stops))]
    if len(lines) < 2:
        return tuple(line.at(0.5) if line else 0j for line in lines)
    first, second = lines
    if first is None or second is None:
        return tuple(
            SIDES[exits[0]] * 0.5 if exits else complex(side * _APART / 2)
            for side, exits in zip((-1, 1), face.exits, strict=True)
        )

    def room(fractions: Sequence[float]) -> float:
        one, other = first.at(fractions[0]), second.at(fractions[1])
        clear = min(clearance(one, second.samples()), clearance(other, first.samples()))
        return min(abs(one - other), _APART) + min(clear, _APART / 2) - sum(abs(f - 0.5) for f in fractions)

    best = max(product((0.5, 0.35, 0.65, 0.22, 0.78), repeat=2), key=room)
    return first.at(best[0]), second.at(best[1])


def clearance(point: complex, obstacles: Sequence[complex]) -> float:
    return min((abs(point - obstacle) for obstacle in obstacles), default=RADIUS)


def _line_through(face: Tile, stop: int) -> Track | None:
    """The track on which a stop sits. A lone city or red area is a hub instead."""
    is_hub = len(face.stops) == 1 and face.stops[stop].kind != "town"
    return None if is_hub or len(face.exits[stop]) != 2 else between(*face.exits[stop])
