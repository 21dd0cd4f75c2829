"""The stages of the search as one compiled call, since on most boards a call costs as much as a stage."""

import numpy as np

from roundhouse_router.arena import FIRST_WORD, Arena, allocate, free_bytes
from roundhouse_router.combining import TREE, combine, new_stack
from roundhouse_router.compiler import ZERO, as_int64, compiled, expanded
from roundhouse_router.conflicts import Conflicts, find_conflicts
from roundhouse_router.deadlines import halfway_to, is_overdue_compiled
from roundhouse_router.graph import NONE, Array, Graph
from roundhouse_router.network import Network, contract
from roundhouse_router.pricing import price, prices_for
from roundhouse_router.report import note_line_words, write_route
from roundhouse_router.route_tree import ROUTE, list_routes, scratch_words
from roundhouse_router.walk import BOUNDLESS

_ROUTE_BYTES = ROUTE.itemsize


@compiled
def run_stages(
    sides: int,
    stops: Array,
    segment_ends: Array,
    bonuses: Array,
    stop_groups: Array,
    segment_groups: Array,
    segments: Array,
    trains: Array,
    floor: int,
    max_sides: int,
    max_routes: int,
    routes_per_bound: int,
    deadline: int,
    arena: Arena,
) -> int:
    """Writes the report of a legal run. Returns an upper bound, or NONE if not all routes could be listed.

    The graph comes in its parts, which Numba takes from Python far faster than a tuple. The trains are in
    one layer, longest first, and like trains are adjacent. Runs that earn no more than `floor` are
    passed over, so the bound is never below it. Raises MemoryError or TimeoutError if it cannot start.
    """
    if is_overdue_compiled(deadline):
        raise TimeoutError
    graph = Graph(sides, stops, segment_ends, bonuses, stop_groups, segment_groups, segments, ZERO, ZERO)
    arena[0] = FIRST_WORD
    report = allocate(arena, (len(trains), note_line_words(graph, arena)), np.int64)
    trees = allocate(arena, len(trains), TREE)
    network = contract(graph, max_sides, deadline, arena)
    conflicts = find_conflicts(graph, network, deadline, arena)
    stack = new_stack(conflicts, len(trains), arena)
    scratch = allocate(arena, scratch_words(graph, conflicts), np.int64)
    routes = allocate(arena, min(max_routes, free_bytes(arena) // _ROUTE_BYTES), ROUTE)
    bound = _build_trees(
        graph, network, conflicts, trains, trees, routes, routes_per_bound, deadline, scratch
    )
    proven = combine(conflicts, routes, trees, stack, floor, ZERO if bound == NONE else deadline)
    revenue = 0
    for index in range(len(trains)):
        write_route(graph, network, routes, trees[index].chosen, report[trains[index].number])
        revenue += routes[trees[index].chosen].revenue
    return NONE if bound == NONE else max(floor, revenue if proven else bound)


@compiled
def price_stops(stops: Array, bonuses: Array, trains: Array, route: Array, arena: Arena) -> int:
    """What the first train earns at the stops of a route, or NONE if it may not run them."""
    arena[0] = FIRST_WORD
    prices = prices_for(stops, bonuses, trains[0], arena)
    return price(prices, route, as_int64(route[0]), as_int64(route[-1]))


@expanded
def _build_trees(
    graph: Graph,
    network: Network,
    conflicts: Conflicts,
    trains: Array,
    trees: Array,
    routes: Array,
    routes_per_bound: int,
    deadline: int,
    scratch: Arena,
) -> int:
    """Returns what the trains would earn if each had the track to itself, or NONE if a tree is incomplete."""
    if len(trains) > 1:
        deadline = halfway_to(deadline)
    root = best_row = free_row = bound = ZERO
    all_complete = True
    for index in range(len(trains) - 1, -1, -1):
        if not trains[index].like_next:
            root, others = free_row, bound if index == 0 else BOUNDLESS
            next_root = trees[1].root if index == 0 and len(trains) > 1 else NONE
            best_row, complete = list_routes(
                graph,
                network,
                conflicts,
                trains[index],
                routes,
                root,
                others,
                next_root,
                routes_per_bound,
                deadline,
                scratch,
            )
            free_row, all_complete = routes[root].end, all_complete and complete
        trees[index].root, trees[index].best_row = root, best_row
        bound += routes[root].peak
    return bound if all_complete else NONE
