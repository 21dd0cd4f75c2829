"""Stage two: list a train's routes as a tree, growing two arms from each station in turn.

A route's children are those that have one stretch more. A route is met only once: from the first of its
stations, with its arms in the order of their first stretches.
"""

from typing import NamedTuple

import numpy as np

from roundhouse_router.bits import clear, next_absent, unite, unsigned
from roundhouse_router.clock import is_past
from roundhouse_router.combining import best_reply
from roundhouse_router.compiler import ZERO, inlined, rarely, stage, wide
from roundhouse_router.graph import NONE, UNLIMITED, Graph, Table
from roundhouse_router.memory import Memory, allot
from roundhouse_router.network import Network

ROUTE = np.dtype(
    [
        ("revenue", np.int32),
        ("peak", np.int32),  # The most that it or any of its descendants earns.
        ("stretch", np.int32),  # By which it extends its parent.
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
        ("fares", np.int64),  # The revenue of the stops so far, without a bonus.
        ("reach", np.int64),  # What is left of the train's.
        ("far_end", np.int64),  # The station, until the second arm starts from it.
        ("turning", np.int64),  # Second arms are being tried. After them, the first arm goes on.
        ("turn_gain", np.int64),  # No second arm adds more fares. That only falls as the first arm grows.
        ("untried", np.int64),  # The stretches yet to be tried from here start at this one,
        ("untried_end", np.int64),  # and end before this one.
    ]
)
_ROUTES_BETWEEN_LOOKS = 2**13
"""At the clock. It is also what a late start gets, which is enough to find some route."""


class Walk(NamedTuple):
    """The route being grown. Step 0 is its station."""

    steps: Table
    closed: Table
    """By step, the stretches that share a side with the route or lead back onto it."""
    most_bonus: Table
    """By the bonus group of one end."""
    scratch: Table


@inlined
def blank_walk(graph: Graph, network: Network, memory: Memory) -> Walk:
    steps, words = len(network.leaving) + 1, network.rivals.shape[1]
    most_bonus = allot(memory, len(graph.bonuses), np.int32)
    for group in range(len(graph.bonuses)):
        most_bonus[group] = 0
        for other in range(len(graph.bonuses)):
            most_bonus[group] = max(most_bonus[group], graph.bonuses[group, other])
    closed, scratch = allot(memory, (steps, words), np.int64), allot(memory, (ZERO + 1, words), np.int64)
    return Walk(allot(memory, steps, _STEP), closed, most_bonus, scratch)


@stage
def list_routes(
    graph: Graph,
    network: Network,
    walk: Walk,
    routes: Table,
    root: int,
    reach: int,
    others: int,
    mate: int,
    deadline: int,
) -> tuple[int, bool]:
    """Plant a tree at row `root`. Gives the row of its richest route, and whether time and room sufficed.

    `others` is the most that the other trains can earn. A branch is dropped if, even with that, it cannot
    beat a run already seen: a record route, with its best reply from the tree at `mate` if there is one.
    So a lone train needs next to no room.
    """
    if root >= len(routes):
        raise MemoryError
    tree = routes[root]
    tree.revenue, tree.stretch, tree.parent = 0, NONE, NONE
    richest, record, count, met, whole = root, ZERO, root + 1, ZERO, True
    needed = -others
    clear(walk.closed, ZERO + 1)
    unite(walk.closed, ZERO, ZERO, network.needless, ZERO)
    for station in range(len(graph.stops)):
        if not graph.stops[station].station:
            continue
        _start(graph, network, walk, station, root, reach)
        depth = ZERO
        while True:
            step = walk.steps[unsigned(depth)]
            stretch = next_absent(walk.closed, depth, step.untried, step.untried_end)
            if stretch < step.untried_end and whole:
                step.untried = stretch + 1
                if graph.stops[unsigned(network.stretches[unsigned(stretch)].target)].length > step.reach:
                    continue
                met += 1
                if rarely(count == len(routes)) or (
                    rarely(met % _ROUTES_BETWEEN_LOOKS == 0) and is_past(deadline)
                ):
                    whole = False
                    continue
                revenue = _extend(graph, network, walk, depth, stretch, routes, count)
                if rarely(revenue > record):
                    richest, record = count, revenue
                    reply = 0 if mate == NONE else best_reply(network, routes, count, mate, walk.scratch)
                    needed = max(needed, revenue + reply - others)
                depth, count = depth + 1, count + 1
                if step.far_end == station and not step.turning:
                    _consider_turning(graph, walk, depth, needed)
            elif depth == 0:
                break
            elif step.turning:
                step.turn_gain = step.peak - step.fares
                _face_onward(graph, network, walk, depth)
            else:
                depth -= 1
                _retreat(walk, depth, routes, count)
                if step.peak <= needed and richest < step.row:
                    count = step.row
    tree.peak, tree.end = record, count
    return richest, whole


@inlined
def _start(graph: Graph, network: Network, walk: Walk, station: int, root: int, reach: int) -> None:
    """The station stays closed for good: later walks need not find its routes again."""
    unite(walk.closed, ZERO, ZERO, network.arriving, station)
    step, stop, leaving = walk.steps[0], graph.stops[station], network.leaving[station]
    step.row, step.stop, step.far_end = root, station, station
    step.fares, step.reach = stop.revenue, reach - stop.length
    step.untried, step.untried_end = leaving.start, leaving.end
    step.turning, step.turn_gain = False, UNLIMITED


@inlined
def _extend(
    graph: Graph, network: Network, walk: Walk, depth: int, stretch: int, routes: Table, row: int
) -> int:
    """Make the next step along a stretch, and note the new route in a row. Gives its revenue."""
    here, there = unsigned(depth), unsigned(depth + 1)
    target = unsigned(network.stretches[unsigned(stretch)].target)
    unite(walk.closed, depth + 1, depth, network.rivals, stretch)
    unite(walk.closed, depth + 1, depth + 1, network.arriving, wide(target))
    last, step, stop = walk.steps[here], walk.steps[there], graph.stops[target]
    step.row, step.stop, step.far_end = row, target, last.stop if last.turning else last.far_end
    step.fares, step.reach = last.fares + stop.revenue, last.reach - stop.length
    _face_onward(graph, network, walk, depth + 1)
    far_group = graph.stops[unsigned(step.far_end)].bonus_group
    revenue: int = step.fares + graph.bonuses[unsigned(stop.bonus_group), unsigned(far_group)]
    route = routes[unsigned(row)]
    step.peak, route.revenue, route.stretch, route.parent = revenue, revenue, stretch, last.row
    return revenue


@inlined
def _face_onward(graph: Graph, network: Network, walk: Walk, depth: int) -> None:
    step = walk.steps[unsigned(depth)]
    leaving, terminal = network.leaving[unsigned(step.stop)], graph.stops[unsigned(step.stop)].terminal
    start, end = leaving.start, leaving.end
    step.turning, step.untried, step.untried_end = False, end if terminal else start, end


@inlined
def _consider_turning(graph: Graph, walk: Walk, depth: int, needed: int) -> None:
    """On the first arm: try second arms, unless none can bring the route above `needed`."""
    start, step = walk.steps[0], walk.steps[unsigned(depth)]
    step.turn_gain = walk.steps[unsigned(depth - 1)].turn_gain
    bonus = walk.most_bonus[unsigned(graph.stops[unsigned(step.stop)].bonus_group)]
    if step.fares + step.turn_gain + bonus > needed and not graph.stops[unsigned(start.stop)].terminal:
        step.turning, step.untried, step.untried_end = True, start.untried, start.untried_end


@inlined
def _retreat(walk: Walk, depth: int, routes: Table, end: int) -> None:
    """Go back to a step, now that all descendants of the next are known."""
    step, left = walk.steps[unsigned(depth)], walk.steps[unsigned(depth + 1)]
    route = routes[unsigned(left.row)]
    route.peak, route.end = left.peak, end
    step.peak = max(step.peak, left.peak)
