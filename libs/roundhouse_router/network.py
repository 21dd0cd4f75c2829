"""Stage one: contract the track that the stations reach into stretches, each from one stop to the next.

This stage needs no clock. Every step takes a row of a table of fixed size, which bounds time and memory.
"""

from typing import NamedTuple

import numpy as np

from roundhouse_router.bits import WORD, words_for
from roundhouse_router.compiler import ZERO, compiled, inlined
from roundhouse_router.graph import NONE, UNLIMITED, Graph, Table

CROSSING = np.dtype(
    [
        ("face", np.int32),  # From which the track goes on.
        ("previous", np.int32),  # The crossing before this one. Stretches that start alike share rows.
        ("alternative", np.int32),  # The segment end to try instead, once all beyond is followed.
    ]
)
STRETCH = np.dtype([("origin", np.int32), ("target", np.int32), ("last_crossing", np.int32)])
SPAN = np.dtype([("start", np.int32), ("end", np.int32)])

_ATTEMPTS = ((2**14, UNLIMITED), (2**19, UNLIMITED), *((2**14, longest) for longest in (12, 8, 4, 2)))
"""Room for crossings, and the most sides in a stretch. A maze of junctions loses its long stretches."""


class Network(NamedTuple):
    stops: Table
    bonuses: Table
    leaving: Table
    """By stop, the `SPAN` of the stretches that start there."""
    stretches: Table
    claims: Table
    """By stretch, a set. Two stretches cross a common side exactly when their sets overlap."""
    crossings: Table
    complete: bool
    """No stretch is missing."""

    def faces(self, stretch: int) -> list[int]:
        """Along a stretch, as `Route.faces` has them."""
        faces = []
        crossing = self.stretches.item(stretch)[2]
        while crossing != NONE:
            face, crossing, _ = self.crossings.item(crossing)
            faces.append(face)
        return faces[::-1]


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
    bit: Table
    """By side, its place in the claims, if it needs one."""
    leaving: Table
    stretches: Table
    crossings: Table


def contract(graph: Graph) -> Network:
    for room, longest in _ATTEMPTS:
        survey = _blank_survey(graph, room)
        count, finished = _survey_track(graph, survey, longest)
        if finished:
            break
    stretches = survey.stretches[:count]
    claims = np.zeros((count, words_for(_number_sides(survey, count))), np.int64)
    _fill_claims(stretches, survey.crossings, survey.bit, claims)
    complete = finished and longest == UNLIMITED
    return Network(graph.stops, graph.bonuses, survey.leaving, stretches, claims, survey.crossings, complete)


def _blank_survey(graph: Graph, room: int) -> _Survey:
    stops = len(graph.stops)
    return _Survey(
        first_end=np.full(2 * graph.sides + stops, NONE, np.int32),
        next_end=np.empty(len(graph.segment_ends), np.int32),
        crossed=np.zeros(graph.sides, np.bool_),
        queue=np.empty(stops, np.int64),
        queued=np.zeros(stops, np.bool_),
        bit=np.full(graph.sides, NONE, np.int32),
        leaving=np.zeros(stops, SPAN),
        stretches=np.empty(room // 4, STRETCH),
        crossings=np.empty(room, CROSSING),
    )


@compiled
def _survey_track(graph: Graph, survey: _Survey, longest: int) -> tuple[int, bool]:
    """Spread out from the stations. Gives the number of stretches, and whether there was room for all."""
    for end in range(len(graph.segment_ends)):
        survey.next_end[end] = survey.first_end[graph.segment_ends[end]]
        survey.first_end[graph.segment_ends[end]] = end
    reached = done = stretches = crossings = ZERO
    for stop in range(len(graph.stops)):
        if graph.stops[stop].station:
            survey.queue[reached], survey.queued[stop] = stop, True
            reached += 1
    while done < reached:
        origin, start = survey.queue[done], stretches
        done += 1
        stretches, crossings = _leave(graph, survey, origin, longest, start, crossings)
        survey.leaving[origin].start, survey.leaving[origin].end = start, stretches
        if stretches == len(survey.stretches) or crossings == len(survey.crossings):
            return stretches, False
        for stretch in range(start, stretches):
            target = survey.stretches[stretch].target
            if not survey.queued[target] and not graph.stops[target].terminal:
                survey.queue[reached], survey.queued[target] = target, True
                reached += 1
    return stretches, True


@inlined
def _leave(
    graph: Graph, survey: _Survey, origin: int, longest: int, stretches: int, crossings: int
) -> tuple[int, int]:
    """Follow all track from a stop, depth first. Takes and gives the numbers of rows in use."""
    faces = 2 * graph.sides
    here, depth, end = NONE, 0, survey.first_end[faces + origin]
    while stretches < len(survey.stretches) and crossings < len(survey.crossings):
        if end == NONE:
            if here == NONE:
                break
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


@compiled
def _number_sides(survey: _Survey, stretches: int) -> int:
    """Spend bits only where they are needed, and say how many.

    Two stretches that share a side also share the fork at which they part. So forks need a bit, and so does
    one side of each stretch that has no fork.
    """
    bits = 0
    for stretch in range(stretches):
        here, claimed, side = survey.stretches[stretch].last_crossing, False, NONE
        while here != NONE:
            side, here = survey.crossings[here].face >> 1, survey.crossings[here].previous
            if survey.bit[side] == NONE and (_forks(survey, 2 * side) or _forks(survey, 2 * side + 1)):
                survey.bit[side] = bits
                bits += 1
            claimed |= survey.bit[side] != NONE
        if not claimed:
            survey.bit[side] = bits
            bits += 1
    return bits


@inlined
def _forks(survey: _Survey, face: int) -> bool:
    forks: bool = survey.next_end[survey.first_end[face]] != NONE
    return forks


@compiled
def _fill_claims(stretches: Table, crossings: Table, bits: Table, claims: Table) -> None:
    for stretch in range(len(stretches)):
        here = stretches[stretch].last_crossing
        while here != NONE:
            bit, here = bits[crossings[here].face >> 1], crossings[here].previous
            if bit != NONE:
                claims[stretch, bit // WORD] |= 1 << bit % WORD
