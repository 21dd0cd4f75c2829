"""Stage three: choose the routes that earn most together, by branch and bound over the trains' trees.

One train after another climbs its tree. Each later train carries a *partner* along: its richest route that
still fits, which is looked for anew only when the climb takes its track. A branch is given up when its peak
and the partners cannot beat the best run. The last train need not climb, as its partner is its best reply.
"""

from typing import NamedTuple

import numpy as np

from roundhouse_router.bits import clear, has, unite, unsigned
from roundhouse_router.clock import is_past
from roundhouse_router.compiler import ZERO, inlined, stage, wide
from roundhouse_router.graph import NONE, Table
from roundhouse_router.memory import Memory, allot
from roundhouse_router.network import Network

TRAIN = np.dtype(
    [
        ("number", np.int64),  # Its index among the trains as they were given.
        ("reach", np.int64),
        ("root", np.int64),  # Of its tree. Twins, which have the same reach, share one.
        ("richest", np.int64),  # The row of its best route, with the track to itself.
        ("chosen", np.int64),  # The row of its route in the best run so far.
    ]
)
_MOVE = np.dtype(
    [
        ("train", np.int64),
        ("row", np.int64),
        (
            "untried",
            np.int64,
        ),  # The next child of that row, or NONE once the route has also been tried as it is.
        ("earned", np.int64),  # By the earlier trains.
        ("hope", np.int64),  # What the partners earn.
        ("twins_start", np.int64),  # Later twins keep to the rows from here, so that no run is tried twice.
    ]
)
_MOVES_BETWEEN_LOOKS = 32


class Climb(NamedTuple):
    """The run being put together. A move adds a stretch to a train's route, or starts the next train."""

    moves: Table
    taken: Table
    """By move, the stretches that share a side with the run."""
    partners: Table
    """By move and train, a row: the route of an earlier train, or the partner of a later one."""


@inlined
def blank_climb(network: Network, trains: int, memory: Memory) -> Climb:
    stretches, words = network.rivals.shape
    moves = min(stretches, trains * len(network.leaving)) + trains + 1
    return Climb(
        allot(memory, moves, _MOVE),
        allot(memory, (moves, words), np.int64),
        allot(memory, (moves, trains), np.int64),
    )


@stage
def combine(network: Network, routes: Table, trains: Table, climb: Climb, deadline: int) -> bool:
    """Leaves the best run in the trains' `chosen`. Says whether the search came to its end."""
    best = _choose_greedily(network, routes, trains, climb)
    _begin(routes, trains, climb)
    depth = made = ZERO
    while depth >= 0 and len(trains) > 1:
        move = climb.moves[depth]
        if move.untried == NONE:
            depth -= 1
        elif move.untried < routes[move.row].end:
            row, child = move.untried, routes[move.untried]
            move.untried = child.end
            needed = best - move.earned - child.peak
            if move.hope <= needed or has(climb.taken, depth, wide(child.stretch)):
                continue
            made += 1
            if made % _MOVES_BETWEEN_LOOKS == 0 and is_past(deadline):
                return False
            _extend(network, routes, climb, depth, row)
            depth += _renew_partners(routes, trains, climb, depth + 1, needed)
        else:
            move.untried, climb.partners[depth, move.train] = NONE, move.row
            earned = move.earned + routes[move.row].revenue
            if earned + move.hope <= best:
                continue
            if move.train + 2 < len(trains):
                _start_next_train(network, routes, trains, climb, depth)
                depth += 1
            else:
                best = earned + move.hope
                for train in range(len(trains)):
                    trains[train].chosen = climb.partners[depth, train]
    return True


@stage
def best_reply(network: Network, routes: Table, row: int, root: int, scratch: Table) -> int:
    """The most that a route of the tree at `root` earns beside another. `scratch` is room for one set."""
    clear(scratch, ZERO + 1)
    _take_track(network, routes, row, scratch)
    reply = _richest_free(routes, scratch, ZERO, root, root + 1, ZERO, wide(routes[root].peak))
    revenue: int = routes[reply].revenue
    return revenue


@inlined
def _take_track(network: Network, routes: Table, row: int, taken: Table) -> None:
    while routes[row].parent != NONE:
        unite(taken, ZERO, ZERO, network.rivals, wide(routes[row].stretch))
        row = routes[row].parent


@inlined
def _choose_greedily(network: Network, routes: Table, trains: Table, climb: Climb) -> int:
    """A first run to beat: each train in turn takes the best that is left. Gives its revenue."""
    clear(climb.taken, ZERO + 1)
    earned = 0
    for index in range(len(trains)):
        train = trains[index]
        row = train.richest
        if not _fits(routes, climb.taken, ZERO, row):
            row = _richest_free(
                routes, climb.taken, ZERO, train.root, train.root + 1, ZERO, wide(routes[row].revenue)
            )
        train.chosen = row
        earned += routes[row].revenue
        _take_track(network, routes, row, climb.taken)
    return earned


@inlined
def _begin(routes: Table, trains: Table, climb: Climb) -> None:
    clear(climb.taken, ZERO + 1)
    move, root = climb.moves[0], trains[0].root
    move.train = move.earned = move.hope = 0
    move.row, move.untried, move.twins_start = root, root + 1, routes[root].end
    for train in range(1, len(trains)):
        climb.partners[0, train] = trains[train].richest
        move.hope += routes[trains[train].richest].revenue


@inlined
def _extend(network: Network, routes: Table, climb: Climb, depth: int, row: int) -> None:
    last, move = climb.moves[depth], climb.moves[depth + 1]
    move.train, move.earned, move.hope = last.train, last.earned, last.hope
    move.row, move.untried = row, row + 1
    move.twins_start = routes[row].end if routes[last.row].parent == NONE else last.twins_start
    unite(climb.taken, depth + 1, depth, network.rivals, wide(routes[row].stretch))
    for train in range(climb.partners.shape[1]):
        climb.partners[depth + 1, train] = climb.partners[depth, train]


@inlined
def _start_next_train(network: Network, routes: Table, trains: Table, climb: Climb, depth: int) -> None:
    last, move = climb.moves[depth], climb.moves[depth + 1]
    move.train = last.train + 1
    root = trains[move.train].root
    move.row, move.twins_start = root, routes[root].end
    move.untried = last.twins_start if root == trains[last.train].root else root + 1
    move.earned = last.earned + routes[last.row].revenue
    move.hope = last.hope - routes[climb.partners[depth, move.train]].revenue
    unite(climb.taken, depth + 1, depth, climb.taken, depth)
    for train in range(len(trains)):
        climb.partners[depth + 1, train] = climb.partners[depth, train]


@inlined
def _renew_partners(routes: Table, trains: Table, climb: Climb, depth: int, needed: int) -> bool:
    """Replace those that no longer fit. Says whether together they still earn more than `needed`."""
    move = climb.moves[depth]
    for train in range(move.train + 1, len(trains)):
        root, partner = trains[train].root, climb.partners[depth, train]
        start = move.twins_start if root == trains[move.train].root else root + 1
        if partner >= start and _fits(routes, climb.taken, depth, partner):
            continue
        former = wide(routes[partner].revenue)
        move.hope -= former
        partner = _richest_free(routes, climb.taken, depth, root, start, needed - move.hope, former)
        climb.partners[depth, train] = partner
        move.hope += routes[partner].revenue
        if move.hope <= needed:
            return False
    return True


@inlined
def _fits(routes: Table, taken: Table, depth: int, row: int) -> bool:
    route = routes[unsigned(row)]
    while route.parent != NONE and not has(taken, depth, wide(route.stretch)):
        route = routes[unsigned(route.parent)]
    return bool(route.parent == NONE)


@inlined
def _richest_free(routes: Table, taken: Table, depth: int, root: int, row: int, floor: int, most: int) -> int:
    """The best route from `row` on that fits and earns more than `floor`, or else the root.

    None earns more than `most`, as the best did when less track was taken.
    """
    found, end = root, routes[root].end
    floor = max(floor, ZERO)
    while row < end and floor < most:
        route = routes[unsigned(row)]
        if route.peak <= floor or has(taken, depth, wide(route.stretch)):
            row = route.end
            continue
        if route.revenue > floor:
            found, floor = row, route.revenue
        row += 1
    return found
