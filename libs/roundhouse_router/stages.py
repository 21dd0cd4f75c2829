"""The stages of the search as one compiled call, since on most boards a call costs as much as a stage."""

import numpy as np

from roundhouse_router.clock import halfway_to
from roundhouse_router.combining import TRAIN, blank_climb, combine
from roundhouse_router.compiler import ZERO, compiled, inlined
from roundhouse_router.graph import NONE, UNLIMITED, Graph, Table
from roundhouse_router.listing import ROUTE, Walk, blank_walk, list_routes
from roundhouse_router.memory import FIRST_WORD, Memory, allot, spare_bytes
from roundhouse_router.network import Network, contract

HEAD = 3
"""A train's line of the report has its revenue and its numbers of stops and of faces. Then come room for
every stop of the graph and room for every side. The report is the first table in memory."""

_ROUTE_BYTES = ROUTE.itemsize


@compiled
def run_stages(
    sides: int,
    stops: Table,
    segment_ends: Table,
    bonuses: Table,
    reaches: Table,
    longest: int,
    deadline: int,
    memory: Memory,
) -> int:
    """Writes the report of a legal run. Gives an upper bound, or NONE if not all routes could be listed.

    The graph comes in its parts, which Numba takes from Python far faster than a tuple.
    """
    graph = Graph(sides, stops, segment_ends, bonuses)
    memory[0] = FIRST_WORD
    report = allot(memory, (len(reaches), HEAD + len(stops) + sides), np.int64)
    trains = allot(memory, len(reaches), TRAIN)
    _line_up(reaches, trains)
    network = contract(graph, longest, memory)
    walk, climb = blank_walk(graph, network, memory), blank_climb(network, len(trains), memory)
    routes = allot(memory, spare_bytes(memory) // _ROUTE_BYTES, ROUTE)
    bound = _plant_trees(graph, network, walk, routes, trains, deadline)
    proven = combine(network, routes, trains, climb, ZERO if bound == NONE else deadline)
    revenue = 0
    for index in range(len(trains)):
        _report(network, routes, trains[index].chosen, report[trains[index].number])
        revenue += routes[trains[index].chosen].revenue
    return revenue if proven and bound != NONE else bound


@inlined
def _line_up(reaches: Table, trains: Table) -> None:
    """Longest first."""
    for number in range(len(reaches)):
        place = 0
        for other in range(len(reaches)):
            place += reaches[other] > reaches[number] or (
                reaches[other] == reaches[number] and other < number
            )
        trains[place].number, trains[place].reach = number, reaches[number]


@inlined
def _plant_trees(
    graph: Graph, network: Network, walk: Walk, routes: Table, trains: Table, deadline: int
) -> int:
    """Gives what the trains would earn if each had the track to itself, or NONE if a tree is not whole."""
    if len(trains) > 1:
        deadline = halfway_to(deadline)
    root = richest = free_row = apart = ZERO
    all_whole = True
    for index in range(len(trains) - 1, -1, -1):
        train = trains[index]
        if index == len(trains) - 1 or train.reach != trains[index + 1].reach:
            root, others = free_row, apart if index == 0 else UNLIMITED
            mate = trains[1].root if index == 0 and len(trains) > 1 else NONE
            richest, whole = list_routes(
                graph, network, walk, routes, root, train.reach, others, mate, deadline
            )
            free_row, all_whole = routes[root].end, all_whole and whole
        train.root, train.richest = root, richest
        apart += routes[root].peak
    return apart if all_whole else NONE


@inlined
def _report(network: Network, routes: Table, row: int, line: Table) -> None:
    """Spell out a route: in along its second arm, if it has one, and then out along its first."""
    first_stop, first_face = HEAD, HEAD + len(network.leaving)
    stop, face, turn_stop, turn_face, origin = first_stop, first_face, first_stop, first_face, NONE
    line[0] = routes[row].revenue
    while routes[row].parent != NONE:  # Backwards, from the end of the last arm.
        stretch, row = network.stretches[routes[row].stretch], routes[row].parent
        if origin != NONE and origin != stretch.target:
            line[stop] = origin
            stop += 1
            turn_stop, turn_face = stop, face
        line[stop], origin, here = stretch.target, stretch.origin, stretch.last_crossing
        stop += 1
        while here != NONE:
            line[face], here = network.crossings[here].face ^ 1, network.crossings[here].previous
            face += 1
    if origin != NONE and turn_stop == first_stop:
        line[stop] = origin
        stop += 1
    line[1], line[2] = stop - first_stop, face - first_face
    _reverse(line, turn_stop, stop)
    _reverse(line, turn_face, face)
    for index in range(turn_face, face):
        line[index] ^= 1


@inlined
def _reverse(line: Table, start: int, end: int) -> None:
    for offset in range((end - start) >> 1):
        line[start + offset], line[end - 1 - offset] = line[end - 1 - offset], line[start + offset]
