"""Stage two: list a train's routes as a tree, growing two arms from each station in turn.

A route's children are those that have one stretch more. A route is found only once: from the first of its
stations, with its arms in the order of their first stretches.
"""

from typing import Any

import numpy as np

from roundhouse_router.arena import FIRST_WORD, Arena, allocate
from roundhouse_router.bitsets import copy, next_absent, union, unsigned
from roundhouse_router.combining import best_reply
from roundhouse_router.compiler import ZERO, as_int64, expanded, inlined, not_inlined, unlikely
from roundhouse_router.conflicts import Conflicts
from roundhouse_router.deadlines import has_passed_compiled, is_overdue_compiled
from roundhouse_router.graph import NONE, Array, Graph
from roundhouse_router.network import Network
from roundhouse_router.pricing import Prices, price, prices_for
from roundhouse_router.reach import new_reach, reach_bound
from roundhouse_router.walk import Walk, extend, is_poor_end, needed_below, new_walk, start

ROUTE = np.dtype(
    [
        ("revenue", np.int32),  # 0 if the route is illegal, or of no use but to its descendants.
        ("peak", np.int32),  # The most that the route or any descendant earns.
        ("stretch", np.int32),  # The stretch by which the route extends its parent.
        ("parent", np.int32),
        ("end", np.int32),  # Its descendants are the rows that follow it, up to this one.
    ]
)
"""A tree starts with its root, which has no parent and takes no track. It stands for not running, or for a
route of one station if the train may run one. That station is then in place of its `stretch`."""

_ROUTES_PER_CLOCK_CHECK = 2**10
_PRICED_ROUTES_PER_CLOCK_CHECK = 2**4
_FEWEST_ROUTES = 2**13
"""A search that starts past its deadline still lists up to this many, to find some route."""


@inlined
def scratch_words(graph: Graph, conflicts: Conflicts) -> int:
    """Enough for the arena of `list_routes`, whose tables have rows by stop, by stretch and by bonus."""
    stretches, words = conflicts.on_track.shape
    size: int = (graph.stops.shape[1] + 32) * (words + 32) + 8 * (stretches + graph.bonuses.shape[1])
    return size


@not_inlined
def list_routes(
    graph: Graph,
    network: Network,
    conflicts: Conflicts,
    train: Any,
    routes: Array,
    root: int,
    others: int,
    next_root: int,
    routes_per_bound: int,
    deadline: int,
    arena: Arena,
) -> tuple[int, bool]:
    """Build a tree at row `root`. Returns the row of its best route, and whether the tree is complete.

    `others` is the most that the other trains can earn. A branch is dropped if, even with that, it cannot
    beat a run already seen: the best route so far, with its best reply from any tree at `next_root`.
    A lone train therefore needs almost no memory.
    """
    if root >= len(routes):
        raise MemoryError
    arena[0] = FIRST_WORD
    prices = prices_for(graph.stops, graph.bonuses, train, arena)
    walk, reach = new_walk(network, conflicts, prices, arena), new_reach(prices, arena)
    spent = allocate(arena, (ZERO + 2, walk.closed.shape[1]), np.int64)
    copy(spent, ZERO + 1, conflicts.useless, ZERO)
    tree = routes[root]
    _plant(prices, walk, tree)
    best_row, best_revenue, count, visited = root, as_int64(tree.revenue), root + 1, ZERO
    needed, complete = max(best_revenue, train.floor), not is_overdue_compiled(deadline)
    if walk.has_rules:  # Such routes take longer to list, so a bound saves more.
        routes_per_bound >>= 6
    clock_mask = (_PRICED_ROUTES_PER_CLOCK_CHECK if walk.has_rules else _ROUTES_PER_CLOCK_CHECK) - 1
    for station in range(len(prices.stops)):
        if not prices.stops[station].station:
            continue
        # A station stays closed for good: later walks need not find its routes again.
        union(spent, ZERO + 1, ZERO + 1, conflicts.arriving, station)
        copy(walk.closed, ZERO, spent, ZERO + 1)
        start(network, conflicts, prices, walk, station)
        walk.steps[0].row, depth = root, ZERO
        turning_point = NONE if prices.stops[station].terminal else station
        while True:
            step = walk.steps[unsigned(depth)]
            stretch = next_absent(walk.closed, depth, step.untried, step.untried_end)
            if stretch < step.untried_end and complete:
                step.untried = stretch + 1
                if walk.legs[unsigned(stretch)].length > step.length_left:
                    continue
                visited += 1
                if unlikely(count == len(routes)) or (
                    unlikely(visited & clock_mask == 0)
                    and _must_stop(
                        deadline, visited >= _FEWEST_ROUTES or (walk.has_rules and best_revenue > 0)
                    )
                ):
                    complete = False
                    continue
                revenue = extend(conflicts, prices, walk, depth, stretch, needed)
                _add_route(walk, depth, routes, count, stretch, revenue, visited + routes_per_bound)
                if unlikely(revenue > best_revenue):
                    best_row, best_revenue = count, revenue
                    reply = 0
                    if next_root != NONE:
                        reply = best_reply(
                            conflicts, routes, count, next_root, needed + others - revenue, spent
                        )
                    needed = max(needed, revenue + reply - others)
                depth, count = depth + 1, count + 1
                if walk.steps[unsigned(depth)].far_end == turning_point:
                    _consider_turning(prices, walk, depth, stretch, needed)
            elif depth == 0:
                break
            elif step.turning:
                leg = walk.legs[unsigned(routes[unsigned(step.row)].stretch)]
                step.turning, step.untried, step.untried_end = False, leg.onward, leg.onward_end
                step.turn_gain = step.peak_fare - step.fare
            else:
                depth -= 1
                _backtrack(walk, depth, routes, count)
                parent = walk.steps[unsigned(depth)]
                count = step.row if (step.peak <= needed) & (best_row < step.row) else count
                if unlikely(visited >= parent.bound_due):
                    to_beat = needed_below(walk, depth, needed)
                    if (
                        complete
                        and parent.bound_due
                        and to_beat
                        and parent.peak <= to_beat
                        and _is_worth_bounding(walk, depth)
                    ):
                        parent.bound_due, parent.bound = 0, reach_bound(network, prices, walk, reach, depth)
                    if not parent.bound_due and parent.bound <= to_beat:
                        parent.turning, parent.untried = False, parent.untried_end
                        parent.peak_fare = max(parent.peak_fare, parent.bound)
    tree.peak, tree.end = best_revenue, count
    return best_row, complete


@inlined
def _must_stop(deadline: int, has_enough: bool) -> bool:
    return has_passed_compiled(deadline) if has_enough else is_overdue_compiled(deadline)


@expanded
def _plant(prices: Prices, walk: Walk, root: Any) -> None:
    root.revenue, root.stretch, root.parent = 0, NONE, NONE
    for station in range(len(prices.stops) if prices.min_stops == 1 else 0):
        if prices.stops[station].station and prices.stops[station].length <= prices.length:
            walk.stops[0] = station
            revenue = price(prices, walk.stops[:1], station, station)
            if revenue > root.revenue:
                root.revenue, root.stretch = revenue, station


@inlined
def _add_route(
    walk: Walk, depth: int, routes: Array, row: int, stretch: int, revenue: int, bound_due: int
) -> None:
    step, route = walk.steps[unsigned(depth + 1)], routes[unsigned(row)]
    step.row, step.peak, step.peak_fare = row, revenue, step.fare
    step.bound_due = bound_due
    route.revenue, route.stretch, route.parent = revenue, stretch, walk.steps[unsigned(depth)].row


@inlined
def _consider_turning(prices: Prices, walk: Walk, depth: int, stretch: int, needed: int) -> None:
    """On the first arm: try second arms, unless none can raise the fare enough."""
    first, step = walk.steps[0], walk.steps[unsigned(depth)]
    step.turn_gain = walk.steps[unsigned(depth - 1)].turn_gain
    most = step.fare + step.turn_gain + walk.legs[unsigned(stretch)].max_bonus
    if most > needed_below(walk, depth, needed) and not (walk.has_rules and is_poor_end(prices, walk, depth)):
        step.turning, step.untried, step.untried_end = True, first.untried, first.untried_end


@inlined
def _is_worth_bounding(walk: Walk, depth: int) -> bool:
    """Giving up on second arms leaves `turn_gain` looser. For most trains that costs more than it saves."""
    step = walk.steps[depth]
    if step.turning or step.far_end != walk.stops[0]:
        return walk.has_rules
    return bool(next_absent(walk.closed, depth, step.untried, step.untried_end) < step.untried_end)


@inlined
def _backtrack(walk: Walk, depth: int, routes: Array, end: int) -> None:
    """Go back to a step, now that all descendants of the next are known."""
    step, left = walk.steps[unsigned(depth)], walk.steps[unsigned(depth + 1)]
    route = routes[unsigned(left.row)]
    route.peak, route.end = left.peak, end
    step.peak, step.peak_fare = max(step.peak, left.peak), max(step.peak_fare, left.peak_fare)
