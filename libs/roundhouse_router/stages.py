"""The stages of the search as one compiled call, since on most boards a call costs as much as a stage."""

import numpy as np

from roundhouse_router.arena import FIRST_WORD, Arena, allocate, free_bytes
from roundhouse_router.combining import TRAIN, combine, new_stack
from roundhouse_router.compiler import ZERO, compiled, inlined
from roundhouse_router.deadlines import halfway_to
from roundhouse_router.graph import NONE, UNLIMITED, Array, Graph
from roundhouse_router.network import Network, contract
from roundhouse_router.route_tree import ROUTE, Walk, list_routes, new_walk

HEADER_WORDS = 3
"""The report is the arena's first array, with a line for each train. A line's header has the revenue and the
numbers of stops and of faces. Then comes space for every stop of the graph, and then for every side."""

_ROUTE_BYTES = ROUTE.itemsize


@compiled
def run_stages(
    sides: int,
    stops: Array,
    segment_ends: Array,
    bonuses: Array,
    train_lengths: Array,
    max_sides: int,
    deadline: int,
    arena: Arena,
) -> int:
    """Writes the report of a legal run. Returns an upper bound, or NONE if not all routes could be listed.

    The graph comes in its parts, which Numba takes from Python far faster than a tuple.
    """
    graph = Graph(sides, stops, segment_ends, bonuses)
    arena[0] = FIRST_WORD
    report = allocate(arena, (len(train_lengths), HEADER_WORDS + len(stops) + sides), np.int64)
    trains = allocate(arena, len(train_lengths), TRAIN)
    _sort_longest_first(train_lengths, trains)
    network = contract(graph, max_sides, arena)
    walk, stack = new_walk(graph, network, arena), new_stack(network, len(trains), arena)
    routes = allocate(arena, free_bytes(arena) // _ROUTE_BYTES, ROUTE)
    bound = _build_trees(graph, network, walk, routes, trains, deadline)
    proven = combine(network, routes, trains, stack, ZERO if bound == NONE else deadline)
    revenue = 0
    for index in range(len(trains)):
        _write_line(network, routes, trains[index].chosen, report[trains[index].number])
        revenue += routes[trains[index].chosen].revenue
    return revenue if proven and bound != NONE else bound


@inlined
def _sort_longest_first(train_lengths: Array, trains: Array) -> None:
    for number in range(len(train_lengths)):
        place = 0
        for other in range(len(train_lengths)):
            place += train_lengths[other] > train_lengths[number] or (
                train_lengths[other] == train_lengths[number] and other < number
            )
        trains[place].number, trains[place].length = number, train_lengths[number]


@inlined
def _build_trees(
    graph: Graph, network: Network, walk: Walk, routes: Array, trains: Array, deadline: int
) -> int:
    """Returns what the trains would earn if each had the track to itself, or NONE if a tree is incomplete."""
    if len(trains) > 1:
        deadline = halfway_to(deadline)
    root = best_row = free_row = bound = ZERO
    all_complete = True
    for index in range(len(trains) - 1, -1, -1):
        train = trains[index]
        if index == len(trains) - 1 or train.length != trains[index + 1].length:
            root, others = free_row, bound if index == 0 else UNLIMITED
            next_root = trains[1].root if index == 0 and len(trains) > 1 else NONE
            best_row, complete = list_routes(
                graph, network, walk, routes, root, train.length, others, next_root, deadline
            )
            free_row, all_complete = routes[root].end, all_complete and complete
        train.root, train.best_row = root, best_row
        bound += routes[root].peak
    return bound if all_complete else NONE


@inlined
def _write_line(network: Network, routes: Array, row: int, line: Array) -> None:
    """Write out a route: in along its second arm, if it has one, and then out along its first."""
    first_stop, first_face = HEADER_WORDS, HEADER_WORDS + len(network.leaving)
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
def _reverse(line: Array, start: int, end: int) -> None:
    for offset in range((end - start) >> 1):
        line[start + offset], line[end - 1 - offset] = line[end - 1 - offset], line[start + offset]
