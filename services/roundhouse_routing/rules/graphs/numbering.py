"""Translates between the ids of a user's graph and the router's numbers."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1 import graph_pb2
from roundhouse_router.graph import STOP, Array, Graph, Pin, Route


class Numbering:
    """The graph must have passed `check`."""

    def __init__(self, graph: graph_pb2.Graph) -> None:
        self._graph = graph
        self._stops = {stop.id: index for index, stop in enumerate(graph.stops)}
        self._sides = {side: index for index, side in enumerate(graph.sides)}
        # The search joins no two stops directly, so such a segment gets a side of its own.
        direct = [
            n for n, segment in enumerate(graph.segments) if all(end in self._stops for end in segment.ends)
        ]
        self._own_side = {segment: side for side, segment in enumerate(direct, len(graph.sides))}
        self._first_stop = 2 * (len(graph.sides) + len(direct))
        self._hexes: dict[str, list[str | int]] = {side: [] for side in graph.sides}
        self._points = [self._points_along(index) for index in range(len(graph.segments))]
        self._segment_between = {
            frozenset(pair): index
            for index, points in enumerate(self._points)
            for pair in zip(points[::2], points[1::2], strict=True)
        }

    def graph(self) -> Graph:
        ends = dict.fromkeys(end for bonus in self._graph.bonuses for end in bonus.ends)
        groups = {id: group for group, id in enumerate(ends, 1)}
        stops = [
            (
                s.revenue,
                s.revenue,
                s.length if s.HasField("length") else 1,
                groups.get(s.id, 0),
                s.blocked,
                s.station,
            )
            for s in self._graph.stops
        ]
        segment_ends = np.array([point for pair in self._segment_between for point in sorted(pair)], np.int32)
        return Graph(self._first_stop // 2, np.array(stops, STOP), segment_ends, self._bonuses(groups))

    def pin(self, pinned: graph_pb2.GraphPin) -> Pin:
        """The pin has no stops if its segments do not join up."""
        first, *rest = (self._points[segment] for segment in pinned.segments)
        for points in (first, first[::-1]):
            walked = self._joined(points, rest)
            if walked and min(walked[0], walked[-1]) >= self._first_stop:
                stops = [walked[0], *(point for point in walked[1::2] if point >= self._first_stop)]
                faces = [point for point in walked[::2] if point < self._first_stop]
                return Pin(pinned.train, [point - self._first_stop for point in stops], faces)
        return Pin(pinned.train, [], [])

    def segments(self, route: Route) -> list[int]:
        """Track may both call at a stop and run past it, so each number of calls so far is followed."""
        first, *between, last = (self._first_stop + stop for stop in route.stops)
        ways = {0: self._along(first, route.faces[0] ^ 1)}
        for face, onward in pairwise(route.faces):
            further = {}
            for calls, way in ways.items():
                if past := self._along(face, onward ^ 1):
                    further[calls] = way + past
                if calls < len(between) and (calling := self._along(face, between[calls], onward ^ 1)):
                    further[calls + 1] = way + calling
            ways = further
        return list(dict.fromkeys(ways[len(between)] + self._along(route.faces[-1], last)))

    def _along(self, *points: int) -> list[int]:
        """The segments through these points; none if one is missing."""
        pairs = [frozenset(pair) for pair in pairwise(points)]
        found = [self._segment_between[pair] for pair in pairs if pair in self._segment_between]
        return found if len(found) == len(pairs) else []

    def _joined(self, first: list[int], rest: Sequence[list[int]]) -> list[int]:
        walked = list(first)
        for points in rest:
            start = walked[-1] if walked[-1] >= self._first_stop else walked[-1] ^ 1
            if start not in (points[0], points[-1]):
                return []
            walked += points if start == points[0] else points[::-1]
        return walked

    def _points_along(self, index: int) -> list[int]:
        one, other = (self._point(end, index) for end in self._graph.segments[index].ends)
        if index not in self._own_side:
            return [one, other]
        return [one, 2 * self._own_side[index], 2 * self._own_side[index] + 1, other]

    def _point(self, end: str, segment: int) -> int:
        if end in self._stops:
            return self._first_stop + self._stops[end]
        hexes, hex = self._hexes[end], self._graph.segments[segment].hex or segment
        if hex not in hexes:
            hexes.append(hex)
        if len(hexes) > 2:
            raise Refusal(
                "graph_third_hex",
                "{field}: a side lies between two hexes, and this would be its third.",
                field=f"segments[{segment}].hex",
            )
        return 2 * self._sides[end] + hexes.index(hex)

    def _bonuses(self, groups: dict[str, int]) -> Array:
        bonuses = np.zeros((len(groups) + 1, len(groups) + 1), np.int32)
        for bonus in self._graph.bonuses:
            one, other = (groups[end] for end in bonus.ends)
            bonuses[[one, other], [other, one]] += bonus.amount
        return bonuses
