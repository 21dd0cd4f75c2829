"""An export writes a route as legs between stops, each in either direction."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from roundhouse_kernel.messages import Refusal
from roundhouse_operations.rules.runs import stops_along
from roundhouse_rail.board import HEXES
from roundhouse_rail.layout import Layout

# Legs fit together in more than one way only around a hex with two stops.
_MOST_READINGS = 16
_MOST_LEGS = 100


def joined(layout: Layout, legs: list[list[str]]) -> list[str]:
    """The hexes of the route, in order."""
    readings = [legs[0], legs[0][::-1]] if 0 < len(legs) <= _MOST_LEGS and all(legs) else []
    for leg in legs[1:_MOST_LEGS]:
        longer = (hexes + way[1:] for hexes in readings for way in (leg, leg[::-1]) if way[0] == hexes[-1])
        readings = list(longer)[:_MOST_READINGS]
    for hexes in readings:
        with suppress(Refusal):
            if len(stops_along(layout, hexes)) == len(legs) + 1:
                return hexes
    if readings:
        stops_along(layout, readings[0])
    raise Refusal("legs_do_not_join", "The legs of a route must run from each stop to the next, end to end.")


def split(layout: Layout, hexes: Sequence[str]) -> list[list[str]]:
    legs = [[hexes[0]]]
    for here, there in pairwise(hexes):
        if len(legs[-1]) > 1 and layout.faces[here].stop_at[HEXES[here].neighbours.index(there)] is not None:
            legs.append([here])
        legs[-1].append(there)
    return legs
