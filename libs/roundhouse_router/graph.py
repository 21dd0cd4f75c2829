"""The search's input and output: stops, track, bonuses and trains, with no game behind them.

Track is made of *segments*, each of which joins two *points*. A point is a stop or a *face*. A *side* is a
place that only one train may cross, once, such as the border of two hexes. Side `s` has the faces `2s` and
`2s + 1`, and a train that comes to one goes on from the other, so it cannot reverse at a junction.
Stop `i` is the point `2 * sides + i`. No segment joins two stops.

Revenues and lengths may differ from train to train. A *tariff* is one set of them: a row in each of the
graph's tables of stops, segments and bonuses.
"""

from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Array = NDArray[Any]
"""An array of numbers, or of records whose fields compiled code reads as attributes."""

STOP = np.dtype(
    [
        ("ends", np.int64),  # A bit for each condition of a bonus that it meets as the end of a route,
        ("via", np.int64),  # and for each that it meets anywhere on a route. It must be paid to meet either.
        ("revenue", np.int32),
        ("length", np.int32),  # How much of a train's length it takes.
        ("min_stops", np.int32),  # The fewest stops of a route that visits it.
        ("terminal", np.bool_),  # A route may only end here.
        ("station", np.bool_),  # Every route needs one.
        ("always_paid", np.bool_),
    ],
    align=True,
)
SEGMENT = np.dtype([("revenue", np.int32), ("length", np.int32)])
BONUS = np.dtype(
    [
        ("ends", np.int64),  # The conditions, as in `STOP`. No stop meets more than one of those in `ends`.
        ("via", np.int64),
        ("amount", np.int32),
        ("amount_per_stop", np.int32),
        ("claim", np.int64),
    ]
)
"""A bonus that concerns the whole run has a *claim*, which is a bit of its own. Other bonuses have 0."""

MAX_CONDITIONS = 64
"""Of either kind, `ends` and `via`."""
MAX_CLAIMS = 8

UNLIMITED = 2**30
"""The length of a train that may visit any number of stops."""

NONE = -1
"""An index that points at nothing."""

NO_SEGMENT_VALUES = np.zeros((1, 0), SEGMENT)
NO_GROUPS = np.zeros((0, 2), np.int32)


class Graph(NamedTuple):
    sides: int
    stops: Array
    """`STOP` records by tariff. Only `revenue` and `length` may differ between tariffs."""
    segment_ends: Array
    """Points, as int32. Segment `i` has the ends `2i` and `2i + 1`. Both are NONE if it is closed."""
    bonuses: Array
    """`BONUS` records by tariff. Only the amounts may differ between tariffs."""
    stop_groups: Array = NO_GROUPS
    """Pairs of a group and a stop, in the order of the groups. A route visits at most one stop of each."""
    segment_groups: Array = NO_GROUPS
    """Pairs of a group and a segment, likewise. A run, in all its layers, uses at most one of each."""
    segments: Array = NO_SEGMENT_VALUES
    """`SEGMENT` records by tariff, unless no segment has a revenue or a length."""
    once: int = 0
    """The claims of the bonuses that only one route of a run may earn."""
    required: int = 0
    """The claims of the bonuses that some route must earn, unless no train runs."""


class Train(NamedTuple):
    length: int = UNLIMITED
    tariff: int = 0
    pay: int = UNLIMITED
    """How many of its stops are paid."""
    min_stops: int = 2
    ends_at_stations: bool = False
    layer: int = 0
    """Trains in different layers may share track."""
    barred: int = 0
    """The claims to bonuses that it may not earn. Only the search sets this and the fields after it."""
    owed: int = 0
    """The claims to bonuses that it must earn."""
    premium: int = 0
    """What the search adds to each of those bonuses, so that a run prefers it to any revenue."""
    floor: int = 0
    """A route that earns no more than this is of no use."""


TRAIN = np.dtype([(field, np.int64) for field in ("number", "like_next", *Train._fields)])
"""A `Train` for compiled code, with its index among those given, and whether the next is the same."""


class Route(Struct, frozen=True, order=True, gc=False):
    train: int
    """The train's index among the trains that were given."""
    revenue: int
    stops: list[int]
    segments: list[int]
    faces: list[int]
    """For each side that the route crosses, in order, the face from which the train goes on."""


class Pin(NamedTuple):
    """A route that a train must run."""

    train: int
    segments: list[int]


class Run(Struct, frozen=True, gc=False):
    routes: list[Route]
    """In the order of their trains."""
    revenue: int
    upper_bound: int
    """No run that keeps the pins earns more. Within the search, it is NONE if there is no bound yet."""

    @property
    def optimal(self) -> bool:
        return self.revenue == self.upper_bound
