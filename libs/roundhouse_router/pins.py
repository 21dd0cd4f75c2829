"""Routes that the caller fixes. The search runs the other trains on the track that they leave."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

import numpy as np

from roundhouse_router.graph import Graph, Pin, Route, revenues_for

PinFault = Literal["train", "track", "stop_twice", "side_twice", "blocked", "station", "length"]


class IllegalPin(ValueError):
    def __init__(self, index: int, fault: PinFault) -> None:
        super().__init__(f"pin {index} is illegal: {fault}")
        self.index, self.fault = index, fault


def pinned_routes(graph: Graph, train_lengths: Sequence[int], pins: Sequence[Pin]) -> list[Route]:
    """Raises `IllegalPin` for the first pin that cannot run beside those before it."""
    routes: list[Route] = []
    for index, pin in enumerate(pins):
        if fault := _fault(graph, train_lengths, pin, routes):
            raise IllegalPin(index, fault)
        stops = graph.stops[pin.stops]
        bonus = graph.bonuses[stops[0]["bonus_group"], stops[-1]["bonus_group"]]
        revenue = revenues_for(graph, train_lengths[pin.train])[pin.stops].sum()
        routes.append(Route(pin.train, int(revenue + bonus), pin.stops, pin.faces))
    return routes


def without_track_of(routes: Sequence[Route], graph: Graph) -> Graph:
    segments = graph.segment_ends.reshape(-1, 2)
    taken = np.isin(segments >> 1, [face >> 1 for route in routes for face in route.faces])
    return graph._replace(segment_ends=segments[~taken.any(axis=1)].ravel())


def _fault(graph: Graph, train_lengths: Sequence[int], pin: Pin, earlier: Sequence[Route]) -> PinFault | None:
    if not 0 <= pin.train < len(train_lengths) or any(route.train == pin.train for route in earlier):
        return "train"
    if not _follows_track(graph, pin):
        return "track"
    stops = graph.stops[pin.stops]
    sides = [face >> 1 for faces in (pin.faces, *(route.faces for route in earlier)) for face in faces]
    faults: dict[PinFault, bool] = {
        "side_twice": len(set(sides)) < len(sides),
        "stop_twice": len(set(pin.stops)) < len(stops),
        "blocked": bool(stops["terminal"][1:-1].any()),
        "station": not stops["station"].any(),
        "length": stops["length"].sum() > train_lengths[pin.train],
    }
    return next((fault for fault, found in faults.items() if found), None)


def _follows_track(graph: Graph, pin: Pin) -> bool:
    """Whether segments lead across the pin's faces from its first stop to its last, by way of the rest."""
    if len(pin.stops) < 2 or not pin.faces or min(pin.stops) < 0 or max(pin.faces) >= 2 * graph.sides:
        return False
    joined = defaultdict(set)
    for one, other in graph.segment_ends.reshape(-1, 2).tolist():
        joined[one].add(other)
        joined[other].add(one)
    first, *between, last = (2 * graph.sides + stop for stop in pin.stops)
    called = {0}  # How many stops may lie behind, since track may both call at a stop and run past it.
    for face, onward in pairwise(pin.faces):
        stops = joined[face] & joined[onward ^ 1]
        calling = {count + 1 for count in called if count < len(between) and between[count] in stops}
        called = calling | called if onward ^ 1 in joined[face] else calling
    return len(between) in called and first in joined[pin.faces[0] ^ 1] and last in joined[pin.faces[-1]]
