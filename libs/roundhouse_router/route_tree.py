"""Stage two: list a train's routes as a tree, growing two arms from each station in turn.

A route's children are those that have one stretch more. A route is found only once: from the first of its
stations, with its arms in the order of their first stretches.
"""

from typing import Any, NamedTuple

import numpy as np

from roundhouse_router.arena import Arena, allocate
from roundhouse_router.bitsets import clear, next_absent, union, unsigned
from roundhouse_router.combining import best_reply
from roundhouse_router.compiler import ZERO, as_int64, inlined, not_inlined, unlikely
from roundhouse_router.deadlines import has_passed_compiled
from roundhouse_router.graph import NONE, UNLIMITED, Array, Graph
from roundhouse_router.network import Network

ROUTE = np.dtype(
    [
        ("revenue", np.int32),
        ("peak", np.int32),  # The most that the route or any descendant earns.
        ("stretch", np.int32),  # The stretch by which the route extends its parent.
        ("parent", np.int32),
        ("end", np.int32),  # Its descendants are the rows that follow it, up to this one.
    ]
)
"""A tree starts with its root, which stands for not running: it earns nothing and has no parent."""

_STEP = np.dtype(
    [
        ("row", np.int64),
        ("peak", np.int64),
        ("stop", np.int64),
        ("stop_revenue", np.int64),
        ("length_left", np.int64),
        ("far_end", np.int64),  # The station, until the second arm starts from it.
        ("turning", np.int64),  # Second arms are being tried. After them, the first arm goes on.
        ("turn_gain", np.int64),  # The most that a second arm adds. It only falls as the first grows.
        ("untried", np.int64),  # The stretches yet to be tried from here start at this one,
        ("untried_end", np.int64),  # and end before this one.
    ]
)
_ROUTES_PER_CLOCK_CHECK = 2**13
"""A search that starts past its deadline still lists this many, which is enough to find some route."""


class Walk(NamedTuple):
    """The route being grown. Step 0 is its station."""

    steps: Array
    closed: Array
    """By step, the stretches that share a side with the route or lead back onto it."""
    max_bonus: Array
    """The largest bonus, by the bonus group of one end."""
    scratch: Array


@inlined
def new_walk(graph: Graph, network: Network, arena: Arena) -> Walk:
    steps, words = len(network.leaving) + 1, network.conflicts.shape[1]
    max_bonus = allocate(arena, len(graph.bonuses), np.int32)
    for group in range(len(graph.bonuses)):
        max_bonus[group] = 0
        for other in range(len(graph.bonuses)):
            max_bonus[group] = max(max_bonus[group], graph.bonuses[group, other])
    closed, scratch = allocate(arena, (steps, words), np.int64), allocate(arena, (ZERO + 1, words), np.int64)
    return Walk(allocate(arena, steps, _STEP), closed, max_bonus, scratch)


@not_inlined
def list_routes(
    graph: Graph,
    network: Network,
    walk: Walk,
    routes: Array,
    root: int,
    length: int,
    others: int,
    next_root: int,
    deadline: int,
) -> tuple[int, bool]:
    """Build a tree at row `root`. Returns the row of its best route, and whether the tree is complete.

    `others` is the most that the other trains can earn. A branch is dropped if, even with that, it cannot
    beat a run already seen: the best route so far, with its best reply from any tree at `next_root`.
    A lone train therefore needs almost no memory.
    """
    if root >= len(routes):
        raise MemoryError
    tree = routes[root]
    tree.revenue, tree.stretch, tree.parent = 0, NONE, NONE
    best_row, best_revenue, count, visited, complete = root, ZERO, root + 1, ZERO, True
    needed, unlimited = -others, length == UNLIMITED
    clear(walk.closed, ZERO + 1)
    union(walk.closed, ZERO, ZERO, network.dominated, ZERO)
    for station in range(len(graph.stops)):
        if not graph.stops[station].station:
            continue
        _start(graph, network, walk, station, root, length)
        depth = ZERO
        while True:
            step = walk.steps[unsigned(depth)]
            stretch = next_absent(walk.closed, depth, step.untried, step.untried_end)
            if stretch < step.untried_end and complete:
                step.untried = stretch + 1
                if (
                    graph.stops[unsigned(network.stretches[unsigned(stretch)].target)].length
                    > step.length_left
                ):
                    continue
                visited += 1
                if unlikely(count == len(routes)) or (
                    unlikely(visited % _ROUTES_PER_CLOCK_CHECK == 0) and has_passed_compiled(deadline)
                ):
                    complete = False
                    continue
                revenue = _extend(graph, network, walk, depth, stretch, routes, count, unlimited)
                if unlikely(revenue > best_revenue):
                    best_row, best_revenue = count, revenue
                    reply = (
                        0
                        if next_root == NONE
                        else best_reply(network, routes, count, next_root, walk.scratch)
                    )
                    needed = max(needed, revenue + reply - others)
                depth, count = depth + 1, count + 1
                if step.far_end == station and not step.turning:
                    _consider_turning(graph, walk, depth, needed)
            elif depth == 0:
                break
            elif step.turning:
                step.turn_gain = step.peak - step.stop_revenue
                _continue_arm(graph, network, walk, depth)
            else:
                depth -= 1
                _backtrack(walk, depth, routes, count)
                if step.peak <= needed and best_row < step.row:
                    count = step.row
    tree.peak, tree.end = best_revenue, count
    return best_row, complete


@inlined
def _start(graph: Graph, network: Network, walk: Walk, station: int, root: int, length: int) -> None:
    """The station stays closed for good: later walks need not find its routes again."""
    union(walk.closed, ZERO, ZERO, network.arriving, station)
    step, stop, leaving = walk.steps[0], graph.stops[station], network.leaving[station]
    step.row, step.stop, step.far_end = root, station, station
    step.stop_revenue, step.length_left = _revenue(stop, length == UNLIMITED), length - stop.length
    step.untried, step.untried_end = leaving.start, leaving.end
    step.turning, step.turn_gain = False, UNLIMITED


@inlined
def _extend(
    graph: Graph,
    network: Network,
    walk: Walk,
    depth: int,
    stretch: int,
    routes: Array,
    row: int,
    unlimited: bool,
) -> int:
    """Make the next step along a stretch, and write the new route in a row. Returns its revenue."""
    here, there = unsigned(depth), unsigned(depth + 1)
    target = unsigned(network.stretches[unsigned(stretch)].target)
    union(walk.closed, depth + 1, depth, network.conflicts, stretch)
    union(walk.closed, depth + 1, depth + 1, network.arriving, as_int64(target))
    last, step, stop = walk.steps[here], walk.steps[there], graph.stops[target]
    step.row, step.stop, step.far_end = row, target, last.stop if last.turning else last.far_end
    step.stop_revenue = last.stop_revenue + _revenue(stop, unlimited)
    step.length_left = last.length_left - stop.length
    _continue_arm(graph, network, walk, depth + 1)
    far_group = graph.stops[unsigned(step.far_end)].bonus_group
    revenue: int = step.stop_revenue + graph.bonuses[unsigned(stop.bonus_group), unsigned(far_group)]
    route = routes[unsigned(row)]
    step.peak, route.revenue, route.stretch, route.parent = revenue, revenue, stretch, last.row
    return revenue


@inlined
def _revenue(stop: Any, unlimited: bool) -> int:
    revenue: int = stop.unlimited_revenue if unlimited else stop.revenue
    return revenue


@inlined
def _continue_arm(graph: Graph, network: Network, walk: Walk, depth: int) -> None:
    step = walk.steps[unsigned(depth)]
    leaving, terminal = network.leaving[unsigned(step.stop)], graph.stops[unsigned(step.stop)].terminal
    start, end = leaving.start, leaving.end
    step.turning, step.untried, step.untried_end = False, end if terminal else start, end


@inlined
def _consider_turning(graph: Graph, walk: Walk, depth: int, needed: int) -> None:
    """On the first arm: try second arms, unless none can bring the route above `needed`."""
    start, step = walk.steps[0], walk.steps[unsigned(depth)]
    step.turn_gain = walk.steps[unsigned(depth - 1)].turn_gain
    bonus = walk.max_bonus[unsigned(graph.stops[unsigned(step.stop)].bonus_group)]
    if step.stop_revenue + step.turn_gain + bonus > needed and not graph.stops[unsigned(start.stop)].terminal:
        step.turning, step.untried, step.untried_end = True, start.untried, start.untried_end


@inlined
def _backtrack(walk: Walk, depth: int, routes: Array, end: int) -> None:
    """Go back to a step, now that all descendants of the next are known."""
    step, left = walk.steps[unsigned(depth)], walk.steps[unsigned(depth + 1)]
    route = routes[unsigned(left.row)]
    route.peak, route.end = left.peak, end
    step.peak = max(step.peak, left.peak)
