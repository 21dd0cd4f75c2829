"""Translates between the ids of a user's graph and the router's numbers, and refuses ids that do not fit."""

from collections.abc import Collection, Iterable
from itertools import count
from typing import NoReturn

import numpy as np

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_router.graph import NO_GROUPS, Array, Pin, Route
from roundhouse_routing.rules.graphs.form import GraphForm, PinForm, SegmentForm, StopForm
from roundhouse_routing.rules.graphs.reading import require_within


class Numbering:
    """The router joins no two stops directly, so such a segment is cut in two at a side of its own. The first
    half keeps the segment's index and values, and the second comes after all the user's segments."""

    def __init__(self, form: GraphForm) -> None:
        self._form = form
        self.stop_ids = [stop.id for stop in form.stops]
        points = dict(zip(form.sides, count(0, 2)))
        points.update(zip(self.stop_ids, count(2 * len(form.sides))))
        if len(points) < len(form.stops) + len(form.sides) or "" in points:
            _refuse_ids(form)
        self._halves: dict[int, int] = {}
        """By the index of a segment that is cut in two, that of its second half."""
        try:
            self.segment_ends = self._number_ends(points)
        except (KeyError, ValueError):
            for index, segment in enumerate(form.segments):
                require_ends(segment.ends, 2, points, f"segments[{index}].ends")
            raise
        self.side_count = len(form.sides) + len(self._halves)

    def pin(self, pinned: PinForm, field: str) -> Pin:
        """The pin has no segments if the user's do not join up."""
        segments = self._form.segments
        require_within(len(pinned.segments), 1, len(segments), f"the length of {field}")
        require_within(max(pinned.segments), 0, len(segments) - 1, field)
        for here in filter(self.stop_ids.__contains__, segments[pinned.segments[0]].ends):
            numbers = []
            for index in pinned.segments:
                one, other = segments[index].ends
                if here not in (one, other):
                    break
                halves = [index, self._halves[index]] if index in self._halves else [index]
                numbers += halves if here == one else halves[::-1]
                here = other if here == one else one
            else:
                return Pin(pinned.train, numbers)
        return Pin(pinned.train, [])

    def segments(self, route: Route) -> list[int]:
        given = len(self._form.segments)
        return [index for index in route.segments if index < given] if self._halves else route.segments

    def _number_ends(self, points: dict[str, int]) -> Array:
        """Raises KeyError or ValueError for bad ends. This loop is most of the time that reading takes."""
        segments, first_stop = self._form.segments, 2 * len(self._form.sides)
        ends: list[int] = []
        hexes: dict[int, str | int] = {}
        for index, segment in enumerate(segments):
            one, other = segment.ends
            start, end, hex = points[one], points[other], segment.hex or index
            if start == end:
                raise ValueError
            # A side's first face is in the first hex that is seen there. The loop over the ends is unrolled.
            if start < first_stop and hexes.setdefault(start, hex) != hex:
                start += 1
                if hexes.setdefault(start, hex) != hex:
                    raise _third_hex(index)
            if end < first_stop:
                if hexes.setdefault(end, hex) != hex:
                    end += 1
                    if hexes.setdefault(end, hex) != hex:
                        raise _third_hex(index)
            elif start >= first_stop:
                self._halves[index] = len(segments) + len(self._halves)
            ends += start, end
        return np.array(self._with_halves(ends, first_stop) if self._halves else ends, np.int32)

    def _with_halves(self, ends: list[int], first_stop: int) -> list[int]:
        new_faces = 2 * len(self._halves)
        ends = [point + new_faces if point >= first_stop else point for point in ends]
        for index, face in zip(self._halves, count(first_stop, 2)):
            ends += face + 1, ends[2 * index + 1]
            ends[2 * index + 1] = face
        return ends


def group_table(members: Iterable[StopForm | SegmentForm]) -> Array:
    """Pairs of a group and a member, as the router takes them."""
    groups: dict[str, set[int]] = {}
    for index, member in enumerate(members):
        if member.groups:
            for name in member.groups:
                groups.setdefault(name, set()).add(index)
    pairs = [(group, index) for group, each in enumerate(groups.values()) if len(each) > 1 for index in each]
    return np.array(pairs, np.int32) if pairs else NO_GROUPS


def require_ends(ends: Collection[str], fewest: int, ids: Collection[str], field: str) -> None:
    if not fewest <= len(ends) <= 2 or len(set(ends)) < len(ends):
        raise Refusal("graph_two_ends", "{field}: give two different ends.", field=field)
    for end in ends:
        if end not in ids:
            raise Refusal(
                "graph_unknown_end",
                "{field}: the graph has no {id} to end at.",
                field=field,
                id=repr(shown(end)),
            )


def _refuse_ids(form: GraphForm) -> NoReturn:
    fields = [(stop.id, f"stops[{index}].id") for index, stop in enumerate(form.stops)]
    fields += [(side, f"sides[{index}]") for index, side in enumerate(form.sides)]
    first = dict(reversed(fields))
    field = next(field for id, field in fields if not id or first[id] != field)
    raise Refusal("graph_bad_id", "{field}: each stop and side needs an id of its own.", field=field)


def _third_hex(segment: int) -> Refusal:
    return Refusal(
        "graph_third_hex",
        "{field}: a side lies between two hexes, and this would be its third.",
        field=f"segments[{segment}].hex",
    )
