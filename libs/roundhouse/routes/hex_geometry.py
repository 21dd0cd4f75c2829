"""Where the stops and paths of a user's tile are drawn, on a flat hex."""

from cmath import rect
from collections.abc import Sequence
from functools import lru_cache
from math import pi
from typing import NamedTuple

from roundhouse_rail.geometry import APOTHEM, EDGE_MIDPOINTS, Curve, between, stop_centres, to_stop
from roundhouse_rail.tiles import Tile, read_face
from roundhouse_routing.rules.hexes.tiles import End

Ends = tuple[End, End]

_LANE_WIDTH = 4.5
"""Neighbouring lanes are two apart."""
_RING_RADIUS = 27


class TileGeometry(NamedTuple):
    centres: Sequence[complex]
    curves: Sequence[Curve]
    """Each runs from its path's first end to its second."""


@lru_cache(maxsize=1024)
def tile_geometry(kinds: tuple[str, ...], paths: tuple[Ends, ...]) -> TileGeometry:
    """`kinds` has one for each stop."""
    face = _as_face(kinds, paths)
    centres = stop_centres(face) if face else _in_a_ring(len(kinds), paths)

    def curve(one: End, other: End) -> Curve:
        if one.is_stop and other.is_stop:
            return Curve(centres[one.number], centres[other.number])
        if one.is_stop:
            return curve(other, one).backwards()
        if other.is_stop:
            pivot = to_stop(face, one.number).pivot if face and not one.lane else None
            return Curve(_on_edge(one), centres[other.number], pivot)
        # Lanes follow the plain arc if they keep one distance from it.
        pivot = between(one.number, other.number).pivot if one.lane == -other.lane else None
        return Curve(_on_edge(one), _on_edge(other), pivot)

    return TileGeometry(centres, [curve(*ends) for ends in paths])


def _on_edge(end: End) -> complex:
    return EDGE_MIDPOINTS[end.number] * (1 + 1j * end.lane * _LANE_WIDTH / APOTHEM)


def _as_face(kinds: Sequence[str], paths: Sequence[Ends]) -> Tile | None:
    """A tile as simple as those of our own titles is drawn as they are."""
    if len(kinds) > 2 or any(one.is_stop and other.is_stop for one, other in paths):
        return None
    edge_first = [sorted(ends) for ends in paths]
    legs = {(edge.number, other.number) for edge, other in edge_first if other.is_stop}
    face = read_face(
        {
            "colour": "",
            "stops": [{"kind": kind, "revenue": 0} for kind in kinds],
            "paths": [f"e{edge.number}-{'es'[other.is_stop]}{other.number}" for edge, other in edge_first],
        },
        rotation=0,
    )
    one_stop_an_edge = len(dict(legs)) == len(legs)
    return face if one_stop_an_edge and not (face.bypass and len(kinds) > 1) else None


def _in_a_ring(count: int, paths: Sequence[Ends]) -> list[complex]:
    """Each stop takes the free place that is nearest to its edges. Those without an edge choose last."""
    size = 6 if count <= 6 else count
    free = [rect(_RING_RADIUS, pi / 2 + 2 * pi * place / size) for place in range(size)]
    edges = [
        [_on_edge(end) for ends in paths if End(True, stop) in ends for end in ends if not end.is_stop]
        for stop in range(count)
    ]
    centres: dict[int, complex] = {}
    for stop in sorted(range(count), key=lambda stop: len(edges[stop]) or len(paths) + 1):
        costs = [
            (
                round(sum(abs(at - edge) ** 2 for edge in edges[stop])),
                -round(min((abs(at - other) for other in centres.values()), default=0)),
            )
            for at in free
        ]
        centres[stop] = free.pop(costs.index(min(costs)))
    return [centres[stop] for stop in range(count)]
