"""The face of a tile or a printed hex. Edges run clockwise from 0, so edge e faces edge (e + 3) mod 6."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple


class Stop(NamedTuple):
    kind: str
    """`city`, `town` or `offboard`."""
    revenue: int
    late_revenue: int
    """The revenue in the phases that are marked as late."""
    slots: int
    counts: bool
    """Whether the stop counts towards a train's length."""
    diesel_revenue: int | None = None

    def pays(self, late: bool, diesel: bool = False) -> int:
        if diesel and self.diesel_revenue is not None:
            return self.diesel_revenue
        return self.late_revenue if late else self.revenue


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
    """For each edge, the stop that it leads to. No edge leads to two stops."""
    exits: tuple[tuple[int, ...], ...]
    """For each stop, the edges that track joins it to."""
    edges: frozenset[int]
    """The edges that have track."""
    bypass: frozenset[int]
    """The edges that lead both to a stop and past it."""
    terrain_cost: int
    """What it costs to replace this face."""


def opposite(edge: int) -> int:
    return (edge + 3) % 6


def face_mistakes(data: dict[str, Any]) -> Iterator[str]:
    """What keeps `read_face` from reading an entry, or the rules from playing it."""
    stops = data.get("stops", ())
    if "colour" not in data:
        yield "has no colour"
    for stop in stops:
        if stop.get("kind") not in ("city", "town", "offboard") or "revenue" not in stop:
            yield "has a stop that is not a city, town or offboard with a revenue"
        elif (stop["kind"] == "city") != bool(stop.get("slots")):
            yield "needs slots in each city, and in no other stop"
    ends = {f"e{edge}" for edge in range(6)} | {f"s{stop}" for stop in range(len(stops))}
    for path in data.get("paths", ()):
        if not re.fullmatch("e[0-5]-..", path) or path[3:] not in ends - {path[:2]}:
            yield f"has the path {path}, which does not join an edge to another or to one of its stops"


def read_face(data: dict[str, Any], rotation: int) -> Tile:
    """Reads an entry of `board.json`. A path joins two edges, `e0-e3`, or an edge and a stop, `e0-s0`."""
    stops = tuple(
        Stop(
            s["kind"],
            s["revenue"],
            s.get("late_revenue", s["revenue"]),
            s.get("slots", 0),
            s.get("counts", True),
            s.get("diesel_revenue"),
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
        bypass=frozenset(e for e in range(6) if onward[e] and stop_at[e] is not None),
        terrain_cost=data.get("terrain_cost", 0),
    )
