"""The map and the tiles.

Hexes are flat-topped. Edges run clockwise from 0 (south), so edge e faces a neighbour's edge (e + 3) mod 6.
"""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

FISHING_EXIT = "B6"
HUDSON_BAY = "B12"
HUDSON_BAY_PARTNERS = ("B2", "I1")
HUDSON_BAY_BONUS = 100
NWR_BONUS = 20
NWR_TARGETS = ("C3", "D4", "D6", "E5")
NEUTRAL = "neutral"
"""The owner of a neutral token."""

_NEIGHBOUR_OFFSETS = ((2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1), (1, 1))
_DATA = json.loads(files(__package__).joinpath("board.json").read_bytes())


class Stop(NamedTuple):
    kind: str
    """`city`, `town` or `offboard`."""
    revenue: int
    late_revenue: int
    """The revenue from phase 5 on."""
    slots: int
    counts: bool
    """Whether the stop counts towards a train's length. Only the fishing exit does not."""


@dataclass(frozen=True, eq=False)
class Tile:
    """The track and stops on a hex, printed or laid, rotated as on the map.

    Variables of this type are called `face`, to tell them from a tile's number, which is called `tile`.
    """

    colour: str
    label: str | None
    stops: tuple[Stop, ...]
    onward: tuple[tuple[int, ...], ...]
    """For each edge, the other edges that plain track joins it to."""
    stop_at: tuple[int | None, ...]
    """For each edge, the stop that it leads to. No edge leads to two stops, or to a stop and an edge."""
    exits: tuple[tuple[int, ...], ...]
    """For each stop, the edges that track joins it to."""
    edges: frozenset[int]
    """The edges that have track."""


@dataclass(frozen=True, eq=False)
class Hex:
    id: str
    name: str
    row: int
    """The row, from 0 for A. Rows are half a hex apart."""
    column: int
    neighbours: tuple[str | None, ...]
    """For each edge, the hex beyond it, if any."""
    open_edges: frozenset[int]
    """The edges at which a laid tile may have track."""
    rivers: tuple[int, ...]
    """For each edge, the cost of crossing its river, or 0."""
    terrain_cost: int
    nwr: bool
    printed: Tile


def opposite(edge: int) -> int:
    return (edge + 3) % 6


def route_bonus(first: str, last: str) -> int:
    """What a route between these two hexes earns on top of its stops: the Hudson Bay bonus, or nothing."""
    ends = {first, last}
    return HUDSON_BAY_BONUS if HUDSON_BAY in ends and not ends.isdisjoint(HUDSON_BAY_PARTNERS) else 0


@cache
def tile_face(tile: str, rotation: int) -> Tile:
    return _read_tile(_DATA["tiles"][tile], rotation)


def _read_tile(data: dict[str, Any], rotation: int) -> Tile:
    stops = tuple(
        Stop(
            s["kind"],
            s["revenue"],
            s.get("late_revenue", s["revenue"]),
            s.get("slots", 0),
            s.get("counts", True),
        )
        for s in data.get("stops", ())
    )
    onward: list[list[int]] = [[] for _ in range(6)]
    stop_at: list[int | None] = [None] * 6
    for path in data.get("paths", ()):
        start, end = path.split("-")
        edge = (int(start[1]) + rotation) % 6
        if end[0] == "s":
            stop_at[edge] = int(end[1])
        else:
            other = (int(end[1]) + rotation) % 6
            onward[edge].append(other)
            onward[other].append(edge)
    return Tile(
        colour=data["colour"],
        label=data.get("label"),
        stops=stops,
        onward=tuple(tuple(sorted(edges)) for edges in onward),
        stop_at=tuple(stop_at),
        exits=tuple(tuple(e for e in range(6) if stop_at[e] == stop) for stop in range(len(stops))),
        edges=frozenset(e for e in range(6) if onward[e] or stop_at[e] is not None),
    )


def _read_hex(id: str, data: dict[str, Any]) -> Hex:
    row, column = ord(id[0]) - ord("A"), int(id[1:]) - 1
    around = [f"{chr(ord('A') + row + down)}{column + right + 1}" for down, right in _NEIGHBOUR_OFFSETS]
    return Hex(
        id=id,
        name=data.get("name", ""),
        row=row,
        column=column,
        neighbours=tuple(other if other in _DATA["hexes"] else None for other in around),
        open_edges=frozenset(data["open_edges"]),
        rivers=tuple(_DATA["rivers"].get("-".join(sorted((id, other))), 0) for other in around),
        terrain_cost=data.get("terrain_cost", 0),
        nwr=data.get("nwr", False),
        printed=_read_tile(data, 0),
    )


HEXES: dict[str, Hex] = {id: _read_hex(id, data) for id, data in _DATA["hexes"].items()}
TILE_COUNTS: dict[str, int] = {tile: data["count"] for tile, data in _DATA["tiles"].items()}
