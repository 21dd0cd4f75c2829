"""Stage one: contract the track that the stations reach into stretches, each from one stop to the next.

Following the track needs no clock. Every step takes a row of a table of fixed size, which bounds its time.
"""

from typing import NamedTuple

import numpy as np

from roundhouse_router.arena import Arena, allocate
from roundhouse_router.compiler import ZERO, inlined, not_inlined
from roundhouse_router.deadlines import require_time
from roundhouse_router.graph import NONE, SEGMENT, Array, Graph

_MAX_STRETCHES = 10_000
_MAX_LINKS = 2**17

_LINK = np.dtype(
    [
        ("end", np.int32),  # The segment's end at which the track enters it.
        ("side", np.int32),  # The side to which the segment leads, or NONE for a stop.
        ("previous", np.int32),  # The link before this one. Stretches that start alike share rows.
    ]
)
_STRETCH = np.dtype([("origin", np.int32), ("target", np.int32), ("last_link", np.int32)])
_SPAN = np.dtype([("start", np.int32), ("end", np.int32)])


class Network(NamedTuple):
    leaving: Array
    """By stop, the span of the stretches that start there."""
    stretches: Array
    links: Array
    """Each is one segment of a stretch."""
    track: Array
    """By tariff and stretch, its segments' values added up. Empty if no segment has any."""


class _Traversal(NamedTuple):
    """The state of the depth-first search along the track."""

    first_end: Array
    """By point, one of the segment ends that lie there."""
    next_end: Array
    """By segment end, another at the same point."""
    crossed: Array
    """By side, whether it is on the stretch being followed."""
    queue: Array
    """The stops to leave from, in the order in which they were reached."""
    queued: Array
    leaving: Array
    stretches: Array
    links: Array


@not_inlined
def contract(graph: Graph, max_sides: int, deadline: int, arena: Arena) -> Network:
    """Keeps the stretches that cross at most `max_sides` sides. Raises MemoryError if there are too many."""
    traversal = _new_traversal(graph, arena)
    count = _spread_from_stations(graph, traversal, max_sides)
    track = allocate(arena, (len(graph.segments) if graph.segments.size else ZERO, count), SEGMENT)
    network = Network(traversal.leaving, traversal.stretches[:count], traversal.links, track)
    _add_up_track(graph, network, deadline)
    return network


@inlined
def _new_traversal(graph: Graph, arena: Arena) -> _Traversal:
    stops = graph.stops.shape[1]
    traversal = _Traversal(
        allocate(arena, 2 * graph.sides + stops, np.int32),
        allocate(arena, len(graph.segment_ends), np.int32),
        allocate(arena, graph.sides, np.int32),
        allocate(arena, stops, np.int32),
        allocate(arena, stops, np.int32),
        allocate(arena, stops, _SPAN),
        allocate(arena, _MAX_STRETCHES, _STRETCH),
        allocate(arena, _MAX_LINKS, _LINK),
    )
    for point in range(len(traversal.first_end)):
        traversal.first_end[point] = NONE
    for side in range(graph.sides):
        traversal.crossed[side] = False
    for end in range(len(graph.segment_ends)):
        point = graph.segment_ends[end]
        if point != NONE:
            traversal.next_end[end] = traversal.first_end[point]
            traversal.first_end[point] = end
    return traversal


@inlined
def _spread_from_stations(graph: Graph, traversal: _Traversal, max_sides: int) -> int:
    """Returns the number of stretches."""
    reached = done = stretches = links = ZERO
    for stop in range(graph.stops.shape[1]):
        traversal.leaving[stop].start = traversal.leaving[stop].end = 0
        traversal.queue[reached], traversal.queued[stop] = stop, graph.stops[0, stop].station
        reached += traversal.queued[stop]
    while done < reached:
        origin, start = traversal.queue[done], stretches
        done += 1
        stretches, links = _follow_track(graph, traversal, origin, max_sides, start, links)
        traversal.leaving[origin].start, traversal.leaving[origin].end = start, stretches
        for stretch in range(start, stretches):
            target = traversal.stretches[stretch].target
            if not traversal.queued[target] and not graph.stops[0, target].terminal:
                traversal.queue[reached], traversal.queued[target] = target, True
                reached += 1
    return stretches


@inlined
def _follow_track(
    graph: Graph, traversal: _Traversal, origin: int, max_sides: int, stretches: int, links: int
) -> tuple[int, int]:
    """Follow all track from a stop, depth first. Takes and returns the numbers of rows in use."""
    faces = 2 * graph.sides
    here, depth, end = NONE, 0, traversal.first_end[faces + origin]
    while end != NONE or here != NONE:
        if stretches == _MAX_STRETCHES or links == _MAX_LINKS:
            raise MemoryError
        if end == NONE:
            link = traversal.links[here]
            traversal.crossed[link.side] = False
            here, depth, end = link.previous, depth - 1, traversal.next_end[link.end]
            continue
        point, link = graph.segment_ends[end ^ 1], traversal.links[links]
        link.end, link.previous, end = end, here, traversal.next_end[end]
        if point >= faces:
            if point - faces != origin:
                stretch = traversal.stretches[stretches]
                stretch.origin, stretch.target, stretch.last_link = origin, point - faces, links
                link.side, stretches, links = NONE, stretches + 1, links + 1
        elif depth < max_sides and not traversal.crossed[point >> 1]:
            link.side, traversal.crossed[point >> 1] = point >> 1, True
            here, depth, end, links = links, depth + 1, traversal.first_end[point ^ 1], links + 1
    return stretches, links


@inlined
def _add_up_track(graph: Graph, network: Network, deadline: int) -> None:
    for tariff in range(len(network.track)):
        for stretch in range(len(network.stretches)):
            require_time(deadline, stretch)
            total, link = network.track[tariff, stretch], network.stretches[stretch].last_link
            total.revenue = total.length = 0
            while link != NONE:
                segment = graph.segments[tariff, network.links[link].end >> 1]
                total.revenue += segment.revenue
                total.length += segment.length
                link = network.links[link].previous
