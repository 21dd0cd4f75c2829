"""What a picture shows, whether it comes from a position or from a hex map."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from roundhouse.routes.grid import Grid
from roundhouse_rail.geometry import Curve

NEUTRAL_COLOUR = "#666c74"


class TokenShape(NamedTuple):
    letters: str
    colour: str


class StopShape(NamedTuple):
    kind: str
    centre: complex
    revenue: int
    slots: int
    tokens: Sequence[TokenShape]


@dataclass(frozen=True)
class HexShape:
    """Points are measured from the hex's centre, as they lie on the page."""

    id: str
    name: str
    colour: str
    stops: Sequence[StopShape]
    track: Sequence[Curve]
    labels: Sequence[str]
    impassable: Sequence[int]
    rivers: Sequence[int] = ()
    narrow_track: Sequence[Curve] = ()
    dual_track: Sequence[Curve] = ()
    """Both are among `track` too."""
    terrain: Sequence[str] = ()
    terrain_cost: str = ""


class RouteShape(NamedTuple):
    label: str
    line: str
    """SVG path commands."""


@dataclass(frozen=True)
class Scene:
    grid: Grid
    hexes: dict[str, HexShape]
    routes: Sequence[RouteShape]
    """One for each route of the answer."""
    summary: str
    currency: str
