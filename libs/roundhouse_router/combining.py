"""Stage three: choose the routes that earn most together, by branch and bound over the trains' trees.

One train after another descends its tree. For each later train the search keeps a *partner*: that train's
best route on the free track, which is replaced only when its track is taken. A branch is pruned when
its peak and the partners cannot beat the best run. The last train need not descend: it runs its partner.
"""

from typing import NamedTuple

import numpy as np

from roundhouse_router.arena import Arena, allocate
from roundhouse_router.bitsets import has, reset, union, unsigned
from roundhouse_router.compiler import ZERO, as_int64, inlined, not_inlined
from roundhouse_router.conflicts import Conflicts
from roundhouse_router.deadlines import has_passed_compiled
from roundhouse_router.graph import NONE, Array

TREE = np.dtype(
    [
        ("root", np.int64),  # The first row of a train's tree. Like trains share a tree, and are adjacent.
        ("best_row", np.int64),  # The row of its best route, with the track to itself.
        ("chosen", np.int64),  # The row of its route in the best run so far.
    ]
)
_FRAME = np.dtype(
    [
        ("train", np.int64),
        ("row", np.int64),
        ("untried", np.int64),  # The row's next child, or NONE once the route itself has been tried too.
        ("earned", np.int64),  # What the earlier trains earn.
        ("partner_revenue", np.int64),
        ("like_train_start", np.int64),  # Later trains of this kind start here, so no run is tried twice.
    ]
)
_FRAMES_PER_CLOCK_CHECK = 32


class SearchStack(NamedTuple):
    """The run being built. Each frame adds a stretch to a train's route, or starts the next train."""

    frames: Array
    taken: Array
    """By frame, the stretches that share a side with the run."""
    partners: Array
    """By frame and train, a row: the route of an earlier train, or the partner of a later one."""


@inlined
def new_stack(conflicts: Conflicts, trains: int, arena: Arena) -> SearchStack:
    stretches, words = conflicts.on_track.shape
    frames = min(stretches, trains * len(conflicts.arriving)) + trains + 1
    return SearchStack(
        allocate(arena, frames, _FRAME),
        allocate(arena, (frames, words), np.int64),
        allocate(arena, (frames, trains), np.int64),
    )


@not_inlined
def combine(
    conflicts: Conflicts, routes: Array, trains: Array, stack: SearchStack, floor: int, deadline: int
) -> bool:
    """Leaves the best run in `chosen`, or any if none beats `floor`. Returns whether time sufficed."""
    best = max(floor, _choose_greedily(conflicts, routes, trains, stack))
    _begin(routes, trains, stack)
    depth = pushed = ZERO
    while depth >= 0 and len(trains) > 1:
        frame = stack.frames[depth]
        if frame.untried == NONE:
            depth -= 1
        elif frame.untried < routes[frame.row].end:
            row, child = frame.untried, routes[frame.untried]
            frame.untried = child.end
            needed = best - frame.earned - child.peak
            if frame.partner_revenue <= needed or has(stack.taken, depth, as_int64(child.stretch)):
                continue
            pushed += 1
            if pushed % _FRAMES_PER_CLOCK_CHECK == 0 and has_passed_compiled(deadline):
                return False
            _extend(conflicts, routes, stack, depth, row)
            depth += _update_partners(routes, trains, stack, depth + 1, needed)
        else:
            frame.untried, stack.partners[depth, frame.train] = NONE, frame.row
            earned = frame.earned + routes[frame.row].revenue
            if earned + frame.partner_revenue <= best:
                continue
            if frame.train + 2 < len(trains):
                _start_next_train(conflicts, routes, trains, stack, depth)
                depth += 1
            else:
                best = earned + frame.partner_revenue
                for train in range(len(trains)):
                    trains[train].chosen = stack.partners[depth, train]
    return True


@not_inlined
def best_reply(conflicts: Conflicts, routes: Array, row: int, root: int, minimum: int, scratch: Array) -> int:
    """The most that a route of the tree at `root` earns beside another, if that is more than `minimum`.

    Otherwise what some route earns. It uses the first set of `scratch`.
    """
    reset(scratch, ZERO)
    _take_track(conflicts, routes, row, scratch)
    reply = _best_free_route(routes, scratch, ZERO, root, root + 1, minimum, as_int64(routes[root].peak))
    revenue: int = routes[reply].revenue
    return revenue


@inlined
def _take_track(conflicts: Conflicts, routes: Array, row: int, taken: Array) -> None:
    while routes[row].parent != NONE:
        union(taken, ZERO, ZERO, conflicts.on_track, as_int64(routes[row].stretch))
        row = routes[row].parent


@inlined
def _choose_greedily(conflicts: Conflicts, routes: Array, trains: Array, stack: SearchStack) -> int:
    """A first run to beat: each train in turn takes the best that is left. Returns its revenue."""
    reset(stack.taken, ZERO)
    earned = 0
    for index in range(len(trains)):
        train = trains[index]
        row = train.best_row
        if not _fits(routes, stack.taken, ZERO, row):
            row = _best_free_route(
                routes, stack.taken, ZERO, train.root, train.root + 1, ZERO, as_int64(routes[row].revenue)
            )
        train.chosen = row
        earned += routes[row].revenue
        _take_track(conflicts, routes, row, stack.taken)
    return earned


@inlined
def _begin(routes: Array, trains: Array, stack: SearchStack) -> None:
    reset(stack.taken, ZERO)
    frame, root = stack.frames[0], trains[0].root
    frame.train = frame.earned = frame.partner_revenue = 0
    frame.row, frame.untried, frame.like_train_start = root, root + 1, routes[root].end
    for train in range(1, len(trains)):
        stack.partners[0, train] = trains[train].best_row
        frame.partner_revenue += routes[trains[train].best_row].revenue


@inlined
def _extend(conflicts: Conflicts, routes: Array, stack: SearchStack, depth: int, row: int) -> None:
    last, frame = stack.frames[depth], stack.frames[depth + 1]
    frame.train, frame.earned, frame.partner_revenue = last.train, last.earned, last.partner_revenue
    frame.row, frame.untried = row, row + 1
    frame.like_train_start = routes[row].end if routes[last.row].parent == NONE else last.like_train_start
    union(stack.taken, depth + 1, depth, conflicts.on_track, as_int64(routes[row].stretch))
    for train in range(stack.partners.shape[1]):
        stack.partners[depth + 1, train] = stack.partners[depth, train]


@inlined
def _start_next_train(
    conflicts: Conflicts, routes: Array, trains: Array, stack: SearchStack, depth: int
) -> None:
    last, frame = stack.frames[depth], stack.frames[depth + 1]
    frame.train = last.train + 1
    root = trains[frame.train].root
    frame.row, frame.like_train_start = root, routes[root].end
    frame.untried = last.like_train_start if root == trains[last.train].root else root + 1
    frame.earned = last.earned + routes[last.row].revenue
    frame.partner_revenue = last.partner_revenue - routes[stack.partners[depth, frame.train]].revenue
    union(stack.taken, depth + 1, depth, stack.taken, depth)
    for train in range(len(trains)):
        stack.partners[depth + 1, train] = stack.partners[depth, train]


@inlined
def _update_partners(routes: Array, trains: Array, stack: SearchStack, depth: int, needed: int) -> bool:
    """Replace the partners that no longer fit. Returns whether they still earn more than `needed`."""
    frame = stack.frames[depth]
    for train in range(frame.train + 1, len(trains)):
        root, partner = trains[train].root, stack.partners[depth, train]
        start = frame.like_train_start if root == trains[frame.train].root else root + 1
        if partner >= start and _fits(routes, stack.taken, depth, partner):
            continue
        previous = as_int64(routes[partner].revenue)
        frame.partner_revenue -= previous
        partner = _best_free_route(
            routes, stack.taken, depth, root, start, needed - frame.partner_revenue, previous
        )
        stack.partners[depth, train] = partner
        frame.partner_revenue += routes[partner].revenue
        if frame.partner_revenue <= needed:
            return False
    return True


@inlined
def _fits(routes: Array, taken: Array, depth: int, row: int) -> bool:
    route = routes[unsigned(row)]
    while route.parent != NONE and not has(taken, depth, as_int64(route.stretch)):
        route = routes[unsigned(route.parent)]
    return bool(route.parent == NONE)


@inlined
def _best_free_route(
    routes: Array, taken: Array, depth: int, root: int, row: int, minimum: int, maximum: int
) -> int:
    """The best route from `row` on that fits and earns more than `minimum`, or else the root.

    `maximum` is an upper bound: what the best route earned when less track was taken.
    """
    found, end = root, routes[root].end
    minimum = max(minimum, as_int64(routes[root].revenue))
    while row < end and minimum < maximum:
        route = routes[unsigned(row)]
        if route.peak <= minimum or has(taken, depth, as_int64(route.stretch)):
            row = route.end
            continue
        if route.revenue > minimum:
            found, minimum = row, route.revenue
        row += 1
    return found
