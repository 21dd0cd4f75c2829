"""Stage two: walk every route, growing two arms from each station in turn.

Each step of the walk adds one stretch to a route and so makes another. A route is met only once: from the
first of its stations, with its arms in the order of their first stretches.
"""

from typing import NamedTuple

import numpy as np

from roundhouse_router.bits import overlap
from roundhouse_router.clock import out_of_time
from roundhouse_router.compiler import ZERO, compiled, inlined
from roundhouse_router.graph import NONE, Table
from roundhouse_router.network import Network

ROUTE = np.dtype(
    [
        ("revenue", np.int32),
        ("length", np.int32),
        ("parent", np.int32),  # The row of the route that this one extends.
        ("stretch", np.int32),  # By which it does.
    ]
)
_STEP = np.dtype(
    [
        ("stretch", np.int64),
        ("stop", np.int64),
        ("fares", np.int64),  # The revenue of the stops so far, without a bonus.
        ("length", np.int64),
        ("row", np.int64),
        ("first_arm_end", np.int64),  # Set once the second arm is being grown.
        ("untried", np.int64),  # The stretches yet to be tried from here start at this one,
        ("untried_end", np.int64),  # and end before this one.
    ]
)

_USUAL_ROOM = 2**16
_MOST_BYTES = 32 * 2**20


class Listing(NamedTuple):
    routes: Table
    """Of `ROUTE`."""
    claims: Table
    """By route, those of its stretches together."""


class _Walk(NamedTuple):
    """The route being grown. Step 0 is its station."""

    steps: Table
    claims: Table
    """By step, all that is claimed up to it."""
    visited: Table
    """By stop."""


def list_routes(network: Network, reach: int, deadline: int) -> Listing | None:
    """Every route within a train's reach, unless time or memory runs out."""
    words = network.claims.shape[1]
    most = _MOST_BYTES // (ROUTE.itemsize + words * network.claims.itemsize)
    for room in min(_USUAL_ROOM, most), most:
        listing = _blank_listing(room, words)
        count, finished = _walk_routes(network, _blank_walk(network), reach, listing, False, deadline)
        if finished:
            return Listing(listing.routes[:count], listing.claims[:count])
    return None


def best_route(network: Network, reach: int, taken: Table | None, deadline: int) -> tuple[Listing, bool]:
    """The best route that avoids the claims in `taken`, and whether that is proven.

    It is the last row of the listing; the others serve only to trace it. Its claims include `taken`.
    """
    walk = _blank_walk(network)
    if taken is not None:
        walk.claims[0] = taken
    listing = _blank_listing(*walk.claims.shape)
    count, finished = _walk_routes(network, walk, reach, listing, True, deadline)
    return Listing(listing.routes[:count], listing.claims[:count]), finished


def _blank_listing(room: int, words: int) -> Listing:
    return Listing(np.empty(room, ROUTE), np.empty((room, words), np.int64))


def _blank_walk(network: Network) -> _Walk:
    stops, words = len(network.stops), network.claims.shape[1]
    return _Walk(np.empty(stops, _STEP), np.zeros((stops, words), np.int64), np.zeros(stops, np.bool_))


@compiled
def _walk_routes(
    network: Network, walk: _Walk, reach: int, listing: Listing, only_best: bool, deadline: int
) -> tuple[int, bool]:
    """Gives the number of rows listed, and whether the walk came to its end."""
    count = best = tries = ZERO
    for station in range(len(network.stops)):
        if not network.stops[station].station:
            continue
        _start(network, walk, station)
        depth = ZERO
        while depth >= 0:
            tries += 1
            if out_of_time(tries, deadline):
                return count, False
            step = walk.steps[depth]
            if step.untried == step.untried_end:
                depth = _turn_or_retreat(network, walk, depth)
                continue
            stretch = step.untried
            step.untried += 1
            if not _extend(network, walk, depth, stretch, reach):
                continue
            depth += 1
            revenue = _revenue(network, walk, depth)
            if not only_best:
                if count == len(listing.routes):
                    return count, False
                _record(walk, depth, revenue, listing, count)
                count += 1
            elif revenue > best:
                best, count = revenue, depth
                for row in range(depth):
                    _record(walk, row + 1, revenue, listing, row)
    return count, True


@inlined
def _start(network: Network, walk: _Walk, station: int) -> None:
    """The station stays visited for good: later walks need not find its routes again."""
    walk.visited[station] = True
    step, stop, leaving = walk.steps[0], network.stops[station], network.leaving[station]
    step.stop, step.fares, step.length = station, stop.revenue, stop.length
    step.row = step.first_arm_end = NONE
    step.untried, step.untried_end = leaving.start, leaving.end


@inlined
def _extend(network: Network, walk: _Walk, depth: int, stretch: int, reach: int) -> bool:
    """Make the next step along a stretch, if the train may take it."""
    target = network.stretches[stretch].target
    last, stop = walk.steps[depth], network.stops[target]
    if walk.visited[target] or last.length + stop.length > reach:
        return False
    if overlap(walk.claims, depth, network.claims, stretch):
        return False
    walk.visited[target] = True
    for word in range(walk.claims.shape[1]):
        walk.claims[depth + 1, word] = walk.claims[depth, word] | network.claims[stretch, word]
    step, leaving = walk.steps[depth + 1], network.leaving[target]
    step.stretch, step.stop, step.first_arm_end = stretch, target, last.first_arm_end
    step.fares, step.length = last.fares + stop.revenue, last.length + stop.length
    step.untried, step.untried_end = leaving.end if stop.terminal else leaving.start, leaving.end
    return True


@inlined
def _turn_or_retreat(network: Network, walk: _Walk, depth: int) -> int:
    """With nothing left to try at this end, start the second arm or else step back. Gives the new depth."""
    step, station = walk.steps[depth], walk.steps[0].stop
    if depth == 0:
        return NONE
    if step.first_arm_end == NONE and not network.stops[station].terminal:
        step.first_arm_end = step.stop
        step.untried, step.untried_end = walk.steps[1].stretch + 1, network.leaving[station].end
        return depth
    walk.visited[step.stop] = False
    return depth - 1


@inlined
def _revenue(network: Network, walk: _Walk, depth: int) -> int:
    step = walk.steps[depth]
    far_end = walk.steps[0].stop if step.first_arm_end == NONE else step.first_arm_end
    one, other = network.stops[step.stop], network.stops[far_end]
    revenue: int = step.fares + network.bonuses[one.bonus_group, other.bonus_group]
    return revenue


@inlined
def _record(walk: _Walk, depth: int, revenue: int, listing: Listing, row: int) -> None:
    step, route = walk.steps[depth], listing.routes[row]
    step.row = row
    route.revenue, route.length = revenue, step.length
    route.parent, route.stretch = walk.steps[depth - 1].row, step.stretch
    for word in range(walk.claims.shape[1]):
        listing.claims[row, word] = walk.claims[depth, word]
