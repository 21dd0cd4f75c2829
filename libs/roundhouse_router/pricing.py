"""What a train earns at the stops of one route: its bonuses, and the choice of which stops are paid."""

from typing import Any, NamedTuple

import numpy as np

from roundhouse_router.arena import Arena, allocate
from roundhouse_router.compiler import ZERO, as_int64, expanded, inlined, not_inlined
from roundhouse_router.graph import BONUS, NONE, Array

_CHOICE = np.dtype(
    [
        ("next", np.int64),  # The next candidate to try adding.
        ("added", np.int64),  # The stop that this choice adds to the one before.
        ("revenue", np.int64),
        ("ends", np.int64),
        ("via", np.int64),
        ("stations", np.int64),
    ]
)


class Prices(NamedTuple):
    """The graph as one train sees it, and scratch space."""

    tariff: int
    length: int
    pay: int
    min_stops: int
    ends_at_stations: int
    stops: Array
    bonuses: Array
    optional: Array
    """The route's stops that may go unpaid, richest first."""
    candidates: Array
    """Those of them that are worth paying for a bonus."""
    chosen: Array
    """By stop, whether it is among the candidates being tried."""
    choices: Array


@inlined
def prices_for(all_stops: Array, all_bonuses: Array, train: Any, arena: Arena) -> Prices:
    stops = all_stops.shape[1]
    bonuses = allocate(arena, all_bonuses.shape[1], BONUS)
    for index in range(len(bonuses)):
        given, own = all_bonuses[train.tariff, index], bonuses[index]
        allowed = given.claim & train.barred == 0
        own.ends, own.via, own.amount_per_stop = given.ends, given.via, given.amount_per_stop * allowed
        own.amount = given.amount * allowed + (train.premium if given.claim & train.owed else 0)
    return Prices(
        train.tariff,
        train.length,
        train.pay,
        train.min_stops,
        train.ends_at_stations,
        all_stops[train.tariff],
        bonuses,
        allocate(arena, stops, np.int32),
        allocate(arena, stops, np.int32),
        allocate(arena, stops, np.int32),
        allocate(arena, stops + 1, _CHOICE),
    )


@inlined
def bonus_total(bonuses: Array, ends: int, via: int, stops: int) -> int:
    """What a route of so many stops earns for meeting these conditions."""
    total = 0
    for bonus in bonuses:
        if bonus.ends & ~ends | bonus.via & ~via == 0:
            total += bonus.amount + bonus.amount_per_stop * stops
    return total


@not_inlined
def price(prices: Prices, route: Array, first: int, last: int) -> int:
    """NONE if the train may not make a route of these stops. They are in any order, so the ends are given."""
    stops = prices.stops
    if prices.ends_at_stations and not (stops[first].station and stops[last].station):
        return NONE
    revenue = via = ZERO
    fewest = prices.min_stops
    for number in route:
        stop = stops[number]
        revenue, via, fewest = revenue + stop.revenue, via | stop.via, max(fewest, stop.min_stops)
    if len(route) < fewest:
        return NONE
    if len(route) > prices.pay:
        return _best_payment(prices, route, first, last, via)
    return revenue + bonus_total(prices.bonuses, stops[first].ends | stops[last].ends, via, len(route))


@expanded
def _best_payment(prices: Prices, route: Array, first: int, last: int, via: int) -> int:
    """Try each choice among the stops that bonuses need, and fill up with the richest of the others."""
    optional = _sort_optional(prices, route, first, last)
    room = prices.pay - (len(route) - optional)
    if room < 0:
        return NONE
    candidates = _find_candidates(prices, optional, first, last, via)
    # The richest are paid whichever candidates and station are chosen, so they are added up only once.
    certain = max(ZERO, room - candidates - 1)
    passed = _pay_richest(prices, certain, candidates, first, last)
    others, room = prices.optional[certain:optional], room - certain
    station = _richest_station(prices.stops, others)
    best, depth, choices = NONE, ZERO, prices.choices
    while depth >= 0:
        choice = choices[depth]
        if choice.next == (choices[depth - 1].next if depth else passed):
            filled = _fill_up(prices, others, room - depth, choice.stations, station)
            if filled != NONE:
                bonus = bonus_total(prices.bonuses, choice.ends, choice.via, len(route))
                best = max(best, choice.revenue + filled + bonus)
        if choice.next < candidates and depth < room:
            number, longer = prices.candidates[choice.next], choices[depth + 1]
            choice.next += 1
            longer.next, longer.added, prices.chosen[number] = choice.next, number, True
            _pay(longer, choice, prices.stops[number], number in (first, last))
            depth += 1
        else:
            prices.chosen[choice.added] = False
            depth -= 1
    return best


@inlined
def _pay(choice: Any, before: Any, stop: Any, is_end: bool) -> None:
    choice.revenue, choice.stations = before.revenue + stop.revenue, before.stations + stop.station
    choice.ends, choice.via = before.ends | (stop.ends if is_end else 0), before.via | stop.via


@inlined
def _sort_optional(prices: Prices, route: Array, first: int, last: int) -> int:
    """Starts the first choice with the stops that are always paid. Returns the number of the others."""
    stops, optional, start, count = prices.stops, prices.optional, prices.choices[0], ZERO
    start.revenue = start.ends = start.via = start.stations = 0
    start.added = first
    for number in route:
        if stops[number].always_paid:
            _pay(start, start, stops[number], number in (first, last))
            continue
        place = count
        while place and stops[optional[place - 1]].revenue < stops[number].revenue:
            optional[place] = optional[place - 1]
            place -= 1
        optional[place], prices.chosen[number], count = number, False, count + 1
    return count


@inlined
def _find_candidates(prices: Prices, optional: int, first: int, last: int, via: int) -> int:
    """A stop is no candidate if a richer one is alike in the conditions that it meets, and as a station."""
    stops, count = prices.stops, ZERO
    wanted_ends = wanted_via = 0
    for bonus in prices.bonuses:
        if bonus.ends & ~(stops[first].ends | stops[last].ends) | bonus.via & ~via == 0:
            wanted_ends, wanted_via = wanted_ends | bonus.ends, wanted_via | bonus.via
    for number in prices.optional[:optional]:
        meets, station = stops[number].via & wanted_via, stops[number].station
        is_new = meets != 0
        for richer in prices.candidates[:count]:
            is_new &= stops[richer].via & wanted_via != meets or stops[richer].station != station
        if is_new or (number in (first, last) and stops[number].ends & wanted_ends):
            prices.candidates[count], count = number, count + 1
    return count


@inlined
def _pay_richest(prices: Prices, count: int, candidates: int, first: int, last: int) -> int:
    """Adds so many optional stops to the first choice. Returns the number of candidates among them."""
    start, passed = prices.choices[0], ZERO
    for number in prices.optional[:count]:
        _pay(start, start, prices.stops[number], number in (first, last))
        passed += passed < candidates and prices.candidates[passed] == number
    start.next = passed
    return passed


@inlined
def _richest_station(stops: Array, richest_first: Array) -> int:
    """Its revenue, or NONE."""
    for number in richest_first:
        if stops[number].station:
            return as_int64(stops[number].revenue)
    return NONE


@inlined
def _fill_up(prices: Prices, others: Array, room: int, stations: int, station: int) -> int:
    """What the richest unchosen stops earn. The last place earns `station` if none is paid by then."""
    revenue = 0
    for number in others:
        if room == 0:
            break
        if room == 1 and not stations:
            return NONE if station == NONE else revenue + station
        stop = prices.stops[number]
        if not prices.chosen[number]:
            revenue, room, stations = revenue + stop.revenue, room - 1, stations + stop.station
    return revenue if stations else NONE
