"""Stage one: contract the track that the stations reach into stretches, each from one stop to the next.

This stage needs no clock. Every step takes a row of a table of fixed size, which bounds its time.
"""

from typing import NamedTuple

import numpy as np

from roundhouse_router.arena import Arena, allocate
from roundhouse_router.bitsets import add, clear, is_subset, union, words_for
from roundhouse_router.compiler import ZERO, as_int64, inlined, not_inlined
from roundhouse_router.graph import NONE, Array, Graph

_MAX_STRETCHES = 10_000
_MAX_CROSSINGS = 2**17

_CROSSING = np.dtype(
    [
        ("face", np.int32),  # The face from which the track goes on.
        ("previous", np.int32),  # The crossing before this one. Stretches that start alike share rows.
        ("alternative", np.int32),  # The segment end to try after backtracking to here.
    ]
)
_STRETCH = np.dtype([("origin", np.int32), ("target", np.int32), ("last_crossing", np.int32)])
_SPAN = np.dtype([("start", np.int32), ("end", np.int32)])


class Network(NamedTuple):
    leaving: Array
    """By stop, the span of the stretches that start there."""
    stretches: Array
    crossings: Array
    conflicts: Array
    """By stretch, the set of those that share a side with it."""
    arriving: Array
    """By stop, the set of the stretches that end there."""
    dominated: Array
    """One set: the stretches that are never better than some other."""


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
    crossings: Array


@not_inlined
def contract(graph: Graph, max_sides: int, arena: Arena) -> Network:
    """Keeps the stretches that cross at most `max_sides` sides. Raises MemoryError if there are too many."""
    traversal = _new_traversal(graph, arena)
    count = _spread_from_stations(graph, traversal, max_sides)
    words = words_for(count)
    network = Network(
        traversal.leaving,
        traversal.stretches,
        traversal.crossings,
        allocate(arena, (count, words), np.int64),
        allocate(arena, (len(graph.stops), words), np.int64),
        allocate(arena, (ZERO + 1, words), np.int64),
    )
    _find_conflicts(network, allocate(arena, (graph.sides, words), np.int64))
    _find_dominated(network)
    return network


@inlined
def _new_traversal(graph: Graph, arena: Arena) -> _Traversal:
    stops = len(graph.stops)
    traversal = _Traversal(
        allocate(arena, 2 * graph.sides + stops, np.int32),
        allocate(arena, len(graph.segment_ends), np.int32),
        allocate(arena, graph.sides, np.int32),
        allocate(arena, stops, np.int32),
        allocate(arena, stops, np.int32),
        allocate(arena, stops, _SPAN),
        allocate(arena, _MAX_STRETCHES, _STRETCH),
        allocate(arena, _MAX_CROSSINGS, _CROSSING),
    )
    for point in range(len(traversal.first_end)):
        traversal.first_end[point] = NONE
    for side in range(graph.sides):
        traversal.crossed[side] = False
    for end in range(len(graph.segment_ends)):
        traversal.next_end[end] = traversal.first_end[graph.segment_ends[end]]
        traversal.first_end[graph.segment_ends[end]] = end
    return traversal


@inlined
def _spread_from_stations(graph: Graph, traversal: _Traversal, max_sides: int) -> int:
    """Returns the number of stretches."""
    reached = done = stretches = crossings = ZERO
    for stop in range(len(graph.stops)):
        traversal.leaving[stop].start = traversal.leaving[stop].end = 0
        traversal.queue[reached], traversal.queued[stop] = stop, graph.stops[stop].station
        reached += traversal.queued[stop]
    while done < reached:
        origin, start = traversal.queue[done], stretches
        done += 1
        stretches, crossings = _follow_track(graph, traversal, origin, max_sides, start, crossings)
        traversal.leaving[origin].start, traversal.leaving[origin].end = start, stretches
        for stretch in range(start, stretches):
            target = traversal.stretches[stretch].target
            if not traversal.queued[target] and not graph.stops[target].terminal:
                traversal.queue[reached], traversal.queued[target] = target, True
                reached += 1
    return stretches


@inlined
def _follow_track(
    graph: Graph, traversal: _Traversal, origin: int, max_sides: int, stretches: int, crossings: int
) -> tuple[int, int]:
    """Follow all track from a stop, depth first. Takes and returns the numbers of rows in use."""
    faces = 2 * graph.sides
    here, depth, end = NONE, 0, traversal.first_end[faces + origin]
    while end != NONE or here != NONE:
        if stretches == _MAX_STRETCHES or crossings == _MAX_CROSSINGS:
            raise MemoryError
        if end == NONE:
            crossing = traversal.crossings[here]
            traversal.crossed[crossing.face >> 1] = False
            here, depth, end = crossing.previous, depth - 1, crossing.alternative
            continue
        point, end = graph.segment_ends[end ^ 1], traversal.next_end[end]
        if point >= faces:
            if point - faces != origin:
                stretch = traversal.stretches[stretches]
                stretch.origin, stretch.target, stretch.last_crossing = origin, point - faces, here
                stretches += 1
        elif depth < max_sides and not traversal.crossed[point >> 1]:
            traversal.crossed[point >> 1] = True
            crossing = traversal.crossings[crossings]
            crossing.face, crossing.previous, crossing.alternative = point ^ 1, here, end
            here, depth, end = crossings, depth + 1, traversal.first_end[point ^ 1]
            crossings += 1
    return stretches, crossings


@inlined
def _find_conflicts(network: Network, users: Array) -> None:
    """`users` is scratch space for the stretches that cross each side."""
    clear(users, len(users))
    clear(network.conflicts, len(network.conflicts))
    clear(network.arriving, len(network.arriving))
    for stretch in range(len(network.conflicts)):
        add(network.arriving, as_int64(network.stretches[stretch].target), stretch)
        here = network.stretches[stretch].last_crossing
        while here != NONE:
            add(users, network.crossings[here].face >> 1, stretch)
            here = network.crossings[here].previous
    for stretch in range(len(network.conflicts)):
        here = network.stretches[stretch].last_crossing
        while here != NONE:
            union(network.conflicts, stretch, stretch, users, network.crossings[here].face >> 1)
            here = network.crossings[here].previous


@inlined
def _find_dominated(network: Network) -> None:
    """Of two stretches between the same stops, one with all the other's conflicts is never better."""
    clear(network.dominated, len(network.dominated))
    for stretch in range(len(network.conflicts)):
        origin, target = network.stretches[stretch].origin, network.stretches[stretch].target
        for earlier in range(network.leaving[origin].start, stretch):
            if network.stretches[earlier].target != target:
                continue
            if is_subset(network.conflicts, earlier, stretch):
                add(network.dominated, ZERO, stretch)
                break
            if is_subset(network.conflicts, stretch, earlier):
                add(network.dominated, ZERO, earlier)
