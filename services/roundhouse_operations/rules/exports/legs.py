"""Converts routes to and from an export's legs, which join two stops and may run in either direction."""

from contextlib import suppress
from itertools import pairwise

from roundhouse_kernel.messages import Refusal
from roundhouse_operations.rules.runs import stops_along
from roundhouse_proto.rail.v1.pieces_pb2 import Route
from roundhouse_rail.layout import Layout

# Legs fit together in more than one way only around a hex with two stops.
MAX_CANDIDATES = 16
MAX_LEGS = 100


def joined(layout: Layout, legs: list[list[str]]) -> tuple[list[str], list[str]]:
    """A route's hexes, and those that it bypasses. A leg that passes through a hex takes its bypass."""
    candidates = [legs[0], legs[0][::-1]] if 0 < len(legs) <= MAX_LEGS and all(legs) else []
    for leg in legs[1:MAX_LEGS]:
        longer = (
            hexes + oriented[1:]
            for hexes in candidates
            for oriented in (leg, leg[::-1])
            if oriented[0] == hexes[-1]
        )
        candidates = list(longer)[:MAX_CANDIDATES]
    bypassed = frozenset([hex for hex in layout.board.bypass_hexes if any(hex in leg[1:-1] for leg in legs)])
    for hexes in candidates:
        with suppress(Refusal):
            if len(stops_along(layout, tuple(hexes), bypassed)) == len(legs) + 1:
                return hexes, sorted(bypassed)
    if candidates:
        stops_along(layout, tuple(candidates[0]), bypassed)
    raise Refusal("legs_do_not_join", "The legs of a route must run from each stop to the next, end to end.")


def split(layout: Layout, route: Route) -> list[list[str]]:
    legs = [[route.hexes[0]]]
    for here, there in pairwise(route.hexes):
        stop = layout.faces[here].stop_at[layout.board.hexes[here].neighbours.index(there)]
        if len(legs[-1]) > 1 and stop is not None and here not in route.bypassed:
            legs.append([here])
        legs[-1].append(there)
    return legs
