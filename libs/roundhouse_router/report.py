"""How compiled code hands the chosen routes to Python: as the arena's first array, a line for each train.

A line starts with the revenue and the numbers of stops, segments and faces. Those three lists follow, and
then scratch space for the longest route that the graph allows.
"""

from roundhouse_router.arena import FIRST_WORD, Arena
from roundhouse_router.compiler import inlined, not_inlined
from roundhouse_router.graph import NONE, Array, Graph, Route, Run
from roundhouse_router.network import Network

_HEADER_WORDS = 4
_LINE_WORDS = 1
"""The word of the arena that holds the length of a line."""


def read_run(words: memoryview, trains: int, bound: int) -> Run:
    """`words` is the arena."""
    routes, total, line = [], 0, FIRST_WORD
    for train in range(trains):
        if revenue := words[line]:
            total += revenue
            stops = line + _HEADER_WORDS
            segments = stops + words[line + 1]
            faces = segments + words[line + 2]
            routes.append(
                Route(
                    train,
                    revenue,
                    words[stops:segments].tolist(),
                    words[segments:faces].tolist(),
                    words[faces : faces + words[line + 3]].tolist(),
                )
            )
        line += words[_LINE_WORDS]
    return Run(routes, total, bound)


@inlined
def note_line_words(graph: Graph, arena: Arena) -> int:
    """Returns the length of a line, and leaves it where `read_run` finds it."""
    words = _HEADER_WORDS + 3 * (len(graph.stops[0]) + graph.sides)
    arena[_LINE_WORDS] = words
    return words


@not_inlined
def write_route(graph: Graph, network: Network, routes: Array, row: int, line: Array) -> None:
    ends = line[len(line) - graph.stops.shape[1] - graph.sides :]
    segments, stops, faces = _list_ends(network, routes, row, ends), 1, 0
    for end in ends[:segments]:
        stops += graph.segment_ends[end ^ 1] >= 2 * graph.sides
    line[0], line[1], line[2], line[3] = routes[row].revenue, stops, segments, segments + 1 - stops
    line[_HEADER_WORDS] = graph.segment_ends[ends[0]] - 2 * graph.sides if segments else routes[row].stretch
    for index in range(segments):
        line[_HEADER_WORDS + stops + index], point = ends[index] >> 1, graph.segment_ends[ends[index] ^ 1]
        if point >= 2 * graph.sides:
            line[_HEADER_WORDS + 1 + index - faces] = point - 2 * graph.sides
        else:
            line[_HEADER_WORDS + stops + segments + faces] = point ^ 1
            faces += 1


@inlined
def _list_ends(network: Network, routes: Array, row: int, ends: Array) -> int:
    """The end at which the route enters each segment: in along any second arm, then out along the first."""
    count, turn, origin = 0, 0, NONE
    while routes[row].parent != NONE:  # Backwards, from the end of the last arm.
        stretch, row = network.stretches[routes[row].stretch], routes[row].parent
        if origin != NONE and origin != stretch.target:
            turn = count
        origin, link = stretch.origin, stretch.last_link
        while link != NONE:
            ends[count], link = network.links[link].end, network.links[link].previous
            count += 1
    for index in range(turn):
        ends[index] ^= 1
    for offset in range((count - turn) >> 1):
        ends[turn + offset], ends[count - 1 - offset] = ends[count - 1 - offset], ends[turn + offset]
    return count
