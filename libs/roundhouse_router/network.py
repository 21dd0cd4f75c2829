"""Stage one: contract the track that the stations reach into stretches, each from one stop to the next.

This stage needs no clock. Every step takes a row of a table of fixed size, which bounds its time.
"""

from typing import NamedTuple

import numpy as np

from roundhouse_router.bits import add, clear, is_subset, unite, words_for
from roundhouse_router.compiler import ZERO, inlined, stage, wide
from roundhouse_router.graph import NONE, Graph, Table
from roundhouse_router.memory import Memory, allot

_MOST_STRETCHES = 10_000
_MOST_CROSSINGS = 2**17

_CROSSING = np.dtype(
    [
        ("face", np.int32),  # From which the track goes on.
        ("previous", np.int32),  # The crossing before this one. Stretches that start alike share rows.
        ("alternative", np.int32),  # The segment end to try instead, once all beyond is followed.
    ]
)
_STRETCH = np.dtype([("origin", np.int32), ("target", np.int32), ("last_crossing", np.int32)])
_SPAN = np.dtype([("start", np.int32), ("end", np.int32)])


class Network(NamedTuple):
    leaving: Table
    """By stop, the span of the stretches that start there."""
    stretches: Table
    crossings: Table
    rivals: Table
    """By stretch, the set of those that share a side with it."""
    arriving: Table
    """By stop, the set of the stretches that end there."""
    needless: Table
    """One set: the stretches for which another will always do."""


class _Survey(NamedTuple):
    """The work in progress."""

    first_end: Table
    """By point, one of the segment ends that lie there."""
    next_end: Table
    """By segment end, another at the same point."""
    crossed: Table
    """By side: it is on the stretch being followed."""
    queue: Table
    """The stops to leave from, in the order in which they were reached."""
    queued: Table
    leaving: Table
    stretches: Table
    crossings: Table


@stage
def contract(graph: Graph, longest: int, memory: Memory) -> Network:
    """With the stretches of at most `longest` sides. Raises MemoryError for too many."""
    survey = _blank_survey(graph, memory)
    count = _spread_from_stations(graph, survey, longest)
    words = words_for(count)
    network = Network(
        survey.leaving,
        survey.stretches,
        survey.crossings,
        allot(memory, (count, words), np.int64),
        allot(memory, (len(graph.stops), words), np.int64),
        allot(memory, (ZERO + 1, words), np.int64),
    )
    _find_rivals(network, allot(memory, (graph.sides, words), np.int64))
    _find_needless(network)
    return network


@inlined
def _blank_survey(graph: Graph, memory: Memory) -> _Survey:
    stops = len(graph.stops)
    survey = _Survey(
        allot(memory, 2 * graph.sides + stops, np.int32),
        allot(memory, len(graph.segment_ends), np.int32),
        allot(memory, graph.sides, np.int32),
        allot(memory, stops, np.int32),
        allot(memory, stops, np.int32),
        allot(memory, stops, _SPAN),
        allot(memory, _MOST_STRETCHES, _STRETCH),
        allot(memory, _MOST_CROSSINGS, _CROSSING),
    )
    for point in range(len(survey.first_end)):
        survey.first_end[point] = NONE
    for side in range(graph.sides):
        survey.crossed[side] = False
    for end in range(len(graph.segment_ends)):
        survey.next_end[end] = survey.first_end[graph.segment_ends[end]]
        survey.first_end[graph.segment_ends[end]] = end
    return survey


@inlined
def _spread_from_stations(graph: Graph, survey: _Survey, longest: int) -> int:
    """Gives the number of stretches."""
    reached = done = stretches = crossings = ZERO
    for stop in range(len(graph.stops)):
        survey.leaving[stop].start = survey.leaving[stop].end = 0
        survey.queue[reached], survey.queued[stop] = stop, graph.stops[stop].station
        reached += survey.queued[stop]
    while done < reached:
        origin, start = survey.queue[done], stretches
        done += 1
        stretches, crossings = _leave(graph, survey, origin, longest, start, crossings)
        survey.leaving[origin].start, survey.leaving[origin].end = start, stretches
        for stretch in range(start, stretches):
            target = survey.stretches[stretch].target
            if not survey.queued[target] and not graph.stops[target].terminal:
                survey.queue[reached], survey.queued[target] = target, True
                reached += 1
    return stretches


@inlined
def _leave(
    graph: Graph, survey: _Survey, origin: int, longest: int, stretches: int, crossings: int
) -> tuple[int, int]:
    """Follow all track from a stop, depth first. Takes and gives the numbers of rows in use."""
    faces = 2 * graph.sides
    here, depth, end = NONE, 0, survey.first_end[faces + origin]
    while end != NONE or here != NONE:
        if stretches == _MOST_STRETCHES or crossings == _MOST_CROSSINGS:
            raise MemoryError
        if end == NONE:
            crossing = survey.crossings[here]
            survey.crossed[crossing.face >> 1] = False
            here, depth, end = crossing.previous, depth - 1, crossing.alternative
            continue
        point, end = graph.segment_ends[end ^ 1], survey.next_end[end]
        if point >= faces:
            if point - faces != origin:
                stretch = survey.stretches[stretches]
                stretch.origin, stretch.target, stretch.last_crossing = origin, point - faces, here
                stretches += 1
        elif depth < longest and not survey.crossed[point >> 1]:
            survey.crossed[point >> 1] = True
            crossing = survey.crossings[crossings]
            crossing.face, crossing.previous, crossing.alternative = point ^ 1, here, end
            here, depth, end = crossings, depth + 1, survey.first_end[point ^ 1]
            crossings += 1
    return stretches, crossings


@inlined
def _find_rivals(network: Network, users: Table) -> None:
    """`users` is room for the stretches that cross each side."""
    clear(users, len(users))
    clear(network.rivals, len(network.rivals))
    clear(network.arriving, len(network.arriving))
    for stretch in range(len(network.rivals)):
        add(network.arriving, wide(network.stretches[stretch].target), stretch)
        here = network.stretches[stretch].last_crossing
        while here != NONE:
            add(users, network.crossings[here].face >> 1, stretch)
            here = network.crossings[here].previous
    for stretch in range(len(network.rivals)):
        here = network.stretches[stretch].last_crossing
        while here != NONE:
            unite(network.rivals, stretch, stretch, users, network.crossings[here].face >> 1)
            here = network.crossings[here].previous


@inlined
def _find_needless(network: Network) -> None:
    """Of two stretches between the same stops, one that has all the rivals of the other is never better."""
    clear(network.needless, len(network.needless))
    for stretch in range(len(network.rivals)):
        origin, target = network.stretches[stretch].origin, network.stretches[stretch].target
        for earlier in range(network.leaving[origin].start, stretch):
            if network.stretches[earlier].target != target:
                continue
            if is_subset(network.rivals, earlier, stretch):
                add(network.needless, ZERO, stretch)
                break
            if is_subset(network.rivals, stretch, earlier):
                add(network.needless, ZERO, earlier)
