"""The route that is being grown: two arms from a station, one stretch at a time."""

from typing import Any, NamedTuple

import numpy as np

from roundhouse_router.arena import Arena, allocate
from roundhouse_router.bitsets import union, unsigned
from roundhouse_router.compiler import ZERO, as_int64, expanded, inlined, unlikely
from roundhouse_router.conflicts import Conflicts
from roundhouse_router.graph import NONE, UNLIMITED, Array
from roundhouse_router.network import Network
from roundhouse_router.pricing import Prices, bonus_total, price

BOUNDLESS = 2**40
"""More than any revenue."""

_LEG = np.dtype(
    [
        ("ends", np.int64),
        ("via", np.int64),
        ("target", np.int32),
        ("revenue", np.int32),
        ("length", np.int32),
        ("max_bonus", np.int32),  # The most that bonuses add to a route with this end.
        ("onward", np.int32),  # The stretches by which a route may go on start at this one,
        ("onward_end", np.int32),  # and end before this one.
    ]
)
_STEP = np.dtype(
    [
        ("row", np.int64),
        ("peak", np.int64),  # The most that the route or a descendant earns.
        ("fare", np.int64),  # What its track and the richest stops that may be paid earn, with no bonus.
        ("peak_fare", np.int64),  # No descendant has a higher fare.
        ("length_left", np.int64),
        ("via", np.int64),
        ("far_end", np.int64),  # The station, until the second arm starts from it.
        ("turning", np.int64),  # Second arms are being tried. After them, the first arm goes on.
        ("turn_gain", np.int64),  # The most that a second arm adds to the fare. It falls as the first grows.
        ("untried", np.int64),  # The stretches yet to be tried from here start at this one,
        ("untried_end", np.int64),  # and end before this one.
        (
            "bound_due",
            np.int64,
        ),  # The count of routes at which its descendants are bounded, or 0 once they are.
        ("bound", np.int64),
        ("track_revenue", np.int64),  # This and the rest are kept only if the walk has rules.
        ("poorest_paid", np.int64),
        ("poorest_forced", np.int64),  # The least revenue of its stops that are always paid.
        ("best_so_far", np.int64),  # The most that the route or an ancestor earns, with no more track.
    ]
)


class Walk(NamedTuple):
    legs: Array
    """By stretch, what it and its target add to a route of this train."""
    steps: Array
    """Step 0 is the station."""
    stops: Array
    """By step, the stop that it reaches."""
    closed: Array
    """By step, the stretches with which the route cannot go on."""
    has_rules: bool
    """Whether a route may be illegal, or earn less than its fare and its bonuses."""
    may_be_illegal: bool
    """Whether a route may have too few stops, or the wrong ends."""
    has_open_bonus: bool
    """Whether a route may earn a bonus although one of its ends meets no condition."""
    counts_stops: bool
    """Whether a route may need a stop, or earn more for it, although it is not paid."""


@inlined
def new_walk(network: Network, conflicts: Conflicts, prices: Prices, arena: Arena) -> Walk:
    steps = len(prices.stops) + 1
    most_stops, has_min_stops, has_open_bonus, pays_per_stop = (
        prices.length,
        prices.min_stops > 2,
        False,
        False,
    )
    for stop in prices.stops:
        has_min_stops |= stop.min_stops > 2
        most_stops += stop.length == 0
    for bonus in prices.bonuses:
        has_open_bonus |= bonus.ends & (bonus.ends - 1) == 0
        pays_per_stop |= bonus.amount_per_stop != 0
    most_stops = min(most_stops, len(prices.stops))
    walk = Walk(
        allocate(arena, len(network.stretches), _LEG),
        allocate(arena, steps, _STEP),
        allocate(arena, steps, np.int64),
        allocate(arena, (steps, conflicts.useless.shape[1]), np.int64),
        has_min_stops or prices.ends_at_stations != 0 or prices.pay < most_stops,
        has_min_stops or prices.ends_at_stations != 0,
        has_open_bonus,
        has_min_stops or pays_per_stop,
    )
    for stretch in range(len(walk.legs)):
        _fill_leg(network, prices, walk.legs[stretch], stretch, most_stops)
    return walk


@inlined
def _fill_leg(network: Network, prices: Prices, leg: Any, stretch: int, most_stops: int) -> None:
    leg.target = network.stretches[stretch].target
    stop, leaving = prices.stops[leg.target], network.leaving[leg.target]
    leg.ends, leg.via, leg.revenue, leg.length = stop.ends, stop.via, stop.revenue, stop.length
    leg.onward, leg.onward_end = leaving.end if stop.terminal else leaving.start, leaving.end
    if len(network.track):
        leg.revenue += network.track[prices.tariff, stretch].revenue
        leg.length += network.track[prices.tariff, stretch].length
    leg.max_bonus = 0
    for bonus in prices.bonuses:
        lacking = bonus.ends & ~stop.ends
        if lacking & (lacking - 1) == 0:  # The other end can meet one condition at most.
            leg.max_bonus += bonus.amount + bonus.amount_per_stop * most_stops


@inlined
def start(network: Network, conflicts: Conflicts, prices: Prices, walk: Walk, station: int) -> None:
    """`walk.closed[0]` must be set."""
    step, stop, leaving = walk.steps[0], prices.stops[station], network.leaving[station]
    union(walk.closed, ZERO, ZERO, conflicts.on_route, station)
    walk.stops[0], step.far_end, step.via = station, station, stop.via
    step.fare, step.length_left = stop.revenue, prices.length - stop.length
    step.untried, step.untried_end = leaving.start, leaving.end
    step.turning, step.turn_gain, step.bound_due = False, BOUNDLESS, BOUNDLESS
    step.track_revenue, step.poorest_paid, step.best_so_far = 0, stop.revenue, 0
    step.poorest_forced = stop.revenue if stop.always_paid else BOUNDLESS


@expanded
def extend(conflicts: Conflicts, prices: Prices, walk: Walk, depth: int, stretch: int, needed: int) -> int:
    """Make the next step. Returns what the new route earns, or perhaps 0 if it is of no use."""
    leg, last, step = (
        walk.legs[unsigned(stretch)],
        walk.steps[unsigned(depth)],
        walk.steps[unsigned(depth + 1)],
    )
    union(walk.closed, depth + 1, depth, conflicts.on_track, stretch)
    union(walk.closed, depth + 1, depth + 1, conflicts.on_route, as_int64(leg.target))
    walk.stops[unsigned(depth + 1)] = leg.target
    here = walk.stops[unsigned(depth)]
    step.far_end = here if last.turning else last.far_end
    step.fare, step.length_left = last.fare + leg.revenue, last.length_left - leg.length
    step.turning, step.untried, step.untried_end = False, leg.onward, leg.onward_end
    step.via = last.via | leg.via
    bonus, far_ends = 0, prices.stops[unsigned(step.far_end)].ends
    if unlikely(walk.has_open_bonus | (leg.ends != 0) & (far_ends != 0)):
        bonus = bonus_total(prices.bonuses, leg.ends | far_ends, step.via, depth + 2)
    if unlikely(walk.has_rules):
        return _apply_rules(prices, walk, depth + 1, as_int64(leg.revenue), bonus, needed)
    revenue: int = step.fare + bonus
    return revenue


@expanded
def _apply_rules(prices: Prices, walk: Walk, depth: int, gain: int, bonus: int, needed: int) -> int:
    """Pricing a route takes far longer than finding it, so only a route that may be needed is priced."""
    last, step, target = walk.steps[depth - 1], walk.steps[depth], as_int64(walk.stops[depth])
    revenue = prices.stops[target].revenue
    step.track_revenue = last.track_revenue + gain - revenue
    step.poorest_paid = min(last.poorest_paid, revenue)
    if depth >= prices.pay:
        step.fare -= step.poorest_paid
        step.poorest_paid = last.poorest_paid
        if revenue > last.poorest_paid:
            step.poorest_paid = _poorest_paid(prices, walk.stops[: depth + 1], last.poorest_paid)
    step.poorest_forced = min(last.poorest_forced, revenue if prices.stops[target].always_paid else BOUNDLESS)
    earned: int = step.fare + bonus
    if earned <= max(needed, last.best_so_far):
        earned = 0
    elif walk.may_be_illegal or (depth >= prices.pay and (bonus or not _pays_the_richest(walk, step))):
        at_stops = price(prices, walk.stops[: depth + 1], step.far_end, target)
        earned = 0 if at_stops == NONE else at_stops + step.track_revenue
    step.best_so_far = max(earned, last.best_so_far)
    return earned if earned > last.best_so_far else 0


@inlined
def _pays_the_richest(walk: Walk, step: Any) -> bool:
    """Whether the richest stops have the station among them, and all that are always paid."""
    return bool(walk.steps[0].fare >= step.poorest_paid and step.poorest_forced > step.poorest_paid)


@inlined
def is_poor_end(prices: Prices, walk: Walk, depth: int) -> bool:
    """Whether each route with an end at this step is illegal, or earns no more than it would without it."""
    stop = prices.stops[walk.stops[depth]]
    if stop.station or prices.ends_at_stations:
        return not stop.station
    is_unpaid: bool = depth >= prices.pay and walk.steps[depth].fare == walk.steps[depth - 1].fare
    return is_unpaid and stop.ends | stop.via == 0 and not walk.counts_stops


@inlined
def needed_below(walk: Walk, depth: int, needed: int) -> int:
    """What a descendant of the step must beat."""
    return max(needed, int(walk.steps[depth].best_so_far)) if unlikely(walk.has_rules) else needed


@inlined
def _poorest_paid(prices: Prices, route: Array, before: int) -> int:
    """Once a richer stop has joined the route: the least revenue among those of the richest that are paid."""
    richer, poorest = 0, as_int64(UNLIMITED)
    for number in route:
        revenue = prices.stops[number].revenue
        if revenue > before:
            richer, poorest = richer + 1, min(poorest, revenue)
    return poorest if richer >= prices.pay else before
