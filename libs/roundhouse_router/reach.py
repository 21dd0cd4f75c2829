"""An upper bound on what a route can grow to earn: the richest stops that its arms can still reach."""

from typing import NamedTuple

import numpy as np

from roundhouse_router.arena import Arena, allocate
from roundhouse_router.bitsets import has, unsigned
from roundhouse_router.compiler import ZERO, as_int64, inlined, not_inlined
from roundhouse_router.graph import NONE, UNLIMITED, Array
from roundhouse_router.network import Network
from roundhouse_router.pricing import Prices
from roundhouse_router.walk import Walk

_PROSPECT = np.dtype(
    [
        ("length_left", np.int32),  # The most that a route may have left on arriving, or NONE if it cannot.
        ("cost", np.int32),  # The least length that the last stretch to it takes.
        ("gain", np.int32),  # The most that the last stretch to it earns, with the stop.
        ("displaces", np.int32),  # The least revenue that must make way if it is to be paid as well.
        ("waiting", np.bool_),
        ("visited", np.bool_),
    ],
    align=True,
)


class Reach(NamedTuple):
    prospects: Array
    """By stop."""
    waiting: Array
    """A circular queue of the stops from which to go on."""
    richest_first: Array
    """The stops. The first is NONE until they are sorted, which a small search never needs."""


@inlined
def new_reach(prices: Prices, arena: Arena) -> Reach:
    stops = len(prices.stops)
    reach = Reach(
        allocate(arena, stops, _PROSPECT),
        allocate(arena, stops + 1, np.int32),
        allocate(arena, stops + 1, np.int32),
    )
    reach.richest_first[0] = NONE
    return reach


@not_inlined
def reach_bound(network: Network, prices: Prices, walk: Walk, reach: Reach, depth: int) -> int:
    """No descendant of the step earns more, or has a higher fare."""
    if reach.richest_first[0] == NONE:
        _sort_stops(prices.stops, reach.richest_first)
    step, station, here = walk.steps[depth], walk.stops[0], walk.stops[depth]
    for prospect in reach.prospects:
        prospect.length_left, prospect.cost, prospect.gain = NONE, UNLIMITED, 0
        prospect.waiting = prospect.visited = False
    for number in walk.stops[: depth + 1]:
        reach.prospects[number].visited = True
    arms = ZERO
    for end in (here, station if step.far_end == station else here):
        if not prices.stops[end].terminal and not reach.prospects[end].waiting:
            reach.prospects[end].length_left, reach.prospects[end].waiting = step.length_left, True
            reach.waiting[arms], arms = end, arms + 1
    _spread(network, walk, reach, depth, arms)
    return _richest_in_reach(prices, walk, reach, depth, arms)


@inlined
def _sort_stops(stops: Array, order: Array) -> None:
    for number in range(len(stops)):
        place = number
        while place and stops[order[place - 1]].revenue < stops[number].revenue:
            order[place] = order[place - 1]
            place -= 1
        order[place] = number


@inlined
def _spread(network: Network, walk: Walk, reach: Reach, depth: int, tail: int) -> None:
    """Follow the open stretches from the waiting stops, as far as the train's length allows."""
    head, last = ZERO, len(reach.waiting) - 1
    while head != tail:
        number, head = unsigned(reach.waiting[unsigned(head)]), 0 if head == last else head + 1
        origin, leaving = reach.prospects[number], network.leaving[number]
        origin.waiting = False
        for stretch in range(leaving.start, leaving.end):
            leg = walk.legs[unsigned(stretch)]
            if leg.length > origin.length_left or has(walk.closed, depth, as_int64(stretch)):
                continue
            target = reach.prospects[unsigned(leg.target)]
            target.cost, target.gain = min(target.cost, leg.length), max(target.gain, leg.revenue)
            # A train of unlimited length would come back to each stop, for a length that it cannot use up.
            left = origin.length_left - leg.length * (origin.length_left < UNLIMITED >> 1)
            if left > target.length_left:
                target.length_left = left
                if not target.waiting and leg.onward < leg.onward_end:
                    target.waiting, reach.waiting[unsigned(tail)] = True, leg.target
                    tail = 0 if tail == last else tail + 1


@inlined
def _richest_in_reach(prices: Prices, walk: Walk, reach: Reach, depth: int, arms: int) -> int:
    """The limits on paid stops, on stops that take length and on ends nest, so a greedy choice is best."""
    step, stops = walk.steps[depth], prices.stops
    total, via, ends = step.fare, step.via, stops[step.far_end].ends | stops[walk.stops[depth]].ends
    shortest, free, costly = as_int64(UNLIMITED), ZERO, ZERO
    for number in range(len(stops)):
        prospect, stop = reach.prospects[number], stops[number]
        if prospect.cost != UNLIMITED:
            total += prospect.gain - stop.revenue
            via, ends = via | stop.via, ends | stop.ends
            free, costly = free + (prospect.cost == 0), costly + (prospect.cost != 0)
            shortest = min(shortest, prospect.cost) if prospect.cost else shortest
    places, paid, paid_before = step.length_left // shortest, ZERO, ZERO
    most_stops = depth + 1 + free + min(costly, places)
    paid_via = poorest = poorest_costly = ZERO
    for number in reach.richest_first[: len(stops)]:
        prospect, stop = reach.prospects[number], stops[number]
        if prospect.visited:  # The fare has it already, unless richer stops take its place.
            total -= stop.revenue * (paid_before < prices.pay <= paid)
            paid_before += 1
        elif prospect.cost == UNLIMITED or paid >= prices.pay:
            continue
        elif prospect.cost == 0:
            total += stop.revenue
        elif places and (arms or not stop.terminal):
            total, poorest_costly = total + stop.revenue, stop.revenue
            places, arms = places - 1, arms - stop.terminal
        else:
            continue
        paid += 1
        if paid <= prices.pay:
            paid_via, poorest = paid_via | stop.via, stop.revenue
    for prospect in reach.prospects:
        takes_place = places == 0 and prospect.cost != 0 and not prospect.visited
        prospect.displaces = max(poorest * (paid >= prices.pay), poorest_costly * takes_place)
    most_lost = ZERO
    for bonus in prices.bonuses:
        if bonus.ends & ~ends | bonus.via & ~via == 0:
            amount = bonus.amount + bonus.amount_per_stop * most_stops
            total += amount
            if bonus.via & ~paid_via:
                most_lost = max(most_lost, min(amount, _detour_cost(stops, reach, bonus.via & ~paid_via)))
    bound: int = total - most_lost
    return bound


@inlined
def _detour_cost(stops: Array, reach: Reach, lacking: int) -> int:
    """The least that is lost by paying for a stop that meets one of these conditions in place of a richer."""
    cost = as_int64(UNLIMITED)
    for number in range(len(stops)):
        prospect, stop = reach.prospects[number], stops[number]
        if stop.via & lacking and (prospect.visited or prospect.cost != UNLIMITED):
            cost = min(cost, prospect.displaces - stop.revenue)
    return cost
