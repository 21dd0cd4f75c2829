"""The search's input and output: stops, track and trains, with no game behind them.

Track is made of *segments*, each of which joins two *points*. A point is a stop or a *face*. A *side* is a
place that only one train may cross, once, such as the border of two hexes. Side `s` has the faces `2s` and
`2s + 1`, and a train that comes to one goes on from the other, so it cannot reverse at a junction.
Stop `i` is the point `2 * sides + i`. No segment joins two stops.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
"""An array of numbers, or of records whose fields compiled code reads as attributes."""

STOP = np.dtype(
    [
        ("revenue", np.int32),
        ("unlimited_revenue", np.int32),  # What a train of unlimited length earns instead. Never less.
        ("length", np.int32),  # How much of a train's length it takes.
        ("bonus_group", np.int32),
        ("terminal", np.bool_),  # A route may only end here.
        ("station", np.bool_),  # Every route needs one.
    ],
    align=True,
)

UNLIMITED = 2**30
"""The length of a train that may visit any number of stops."""

NONE = -1
"""An index that points at nothing."""


class Graph(NamedTuple):
    sides: int
    stops: Array
    """`STOP` records."""
    segment_ends: Array
    """Points, as int32. Segment `i` has the ends `2i` and `2i + 1`."""
    bonuses: Array
    """A symmetric int32 matrix: what a route earns on top, by the bonus groups of its two ends."""


def revenues_for(graph: Graph, length: int) -> Array:
    """What each stop pays to a train of this length."""
    return graph.stops["unlimited_revenue" if length == UNLIMITED else "revenue"]


class Route(NamedTuple):
    train: int
    """The train's index among the trains that were given."""
    revenue: int
    stops: list[int]
    faces: list[int]
    """For each side that the route crosses, in order, the face from which the train goes on."""


class Pin(NamedTuple):
    """A route that a train must run. Its fields are those of `Route`."""

    train: int
    stops: list[int]
    faces: list[int]


class Run(NamedTuple):
    routes: list[Route]
    """In the order of their trains."""
    optimal: bool
    upper_bound: int
    """No run that keeps the pins earns more."""

    @property
    def revenue(self) -> int:
        return sum(route.revenue for route in self.routes)
