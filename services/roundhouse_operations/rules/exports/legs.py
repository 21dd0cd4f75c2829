"""Converts routes to and from an export's legs, which join two stops and may run in either direction."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from roundhouse_kernel.messages import Refusal
from roundhouse_operations.rules.runs import stops_along
from roundhouse_rail.board import HEXES
from roundhouse_rail.layout import Layout

# Legs fit together in more than one way only around a hex with two stops.
MAX_CANDIDATES = 16
MAX_LEGS = 100


def joined(layout: Layout, legs: list[list[str]]) -> list[str]:
    """Join a route's legs into one list of hexes."""
    candidates = [legs[0], legs[0][::-1]] if 0 < len(legs) <= MAX_LEGS and all(legs) else []
    for leg in legs[1:MAX_LEGS]:
        longer = (
            hexes + oriented[1:]
            for hexes in candidates
            for oriented in (leg, leg[::-1])
            if oriented[0] == hexes[-1]
        )
        candidates = list(longer)[:MAX_CANDIDATES]
    for hexes in candidates:
        with suppress(Refusal):
            if len(stops_along(layout, hexes)) == len(legs) + 1:
                return hexes
    if candidates:
        stops_along(layout, candidates[0])
    raise Refusal("legs_do_not_join", "The legs of a route must run from each stop to the next, end to end.")


def split(layout: Layout, hexes: Sequence[str]) -> list[list[str]]:
    legs = [[hexes[0]]]
    for here, there in pairwise(hexes):
        if len(legs[-1]) > 1 and layout.faces[here].stop_at[HEXES[here].neighbours.index(there)] is not None:
            legs.append([here])
        legs[-1].append(there)
    return legs
