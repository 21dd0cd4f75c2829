"""Routes that the caller fixes, and the rules that make one legal."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from roundhouse_router.graph import Graph, Pin, Route, Train
from roundhouse_router.track import rivals

PinFault = Literal[
    "train",
    "track",
    "stop_twice",
    "side_twice",
    "blocked",
    "station",
    "length",
    "segment_group",
    "min_stops",
    "ends_at_stations",
    "pay",
]


class IllegalPin(ValueError):
    def __init__(self, index: int, fault: PinFault) -> None:
        super().__init__(f"pin {index} is illegal: {fault}")
        self.index, self.fault = index, fault


class NoRun(ValueError):
    """No run was found that keeps the pins and earns the required bonuses."""


def pinned_routes(graph: Graph, trains: Sequence[Train], pins: Sequence[Pin]) -> list[Route]:
    """With no revenue yet. Raises `IllegalPin` for the first that cannot run beside those before it."""
    routes: list[Route] = []
    for index, pin in enumerate(pins):
        if not 0 <= pin.train < len(trains) or any(route.train == pin.train for route in routes):
            raise IllegalPin(index, "train")
        if not (route := _followed(graph, pin)):
            raise IllegalPin(index, "track")
        routes.append(route)
        if fault := _clash(graph, trains, routes) or fault_of(graph, trains[pin.train], route):
            raise IllegalPin(index, fault)
    return routes


def fault_of(graph: Graph, train: Train, route: Route) -> PinFault | None:
    """The first rule on stops that the route breaks."""
    stops = graph.stops[train.tariff][route.stops]
    groups = graph.stop_groups[np.isin(graph.stop_groups[:, 1], route.stops), 0].tolist()
    track = graph.segments[train.tariff]["length"][route.segments].sum() if graph.segments.size else 0
    always_paid = stops[stops["always_paid"]]
    faults: dict[PinFault, bool] = {
        "stop_twice": len(set(route.stops)) < len(stops) or len(set(groups)) < len(groups),
        "blocked": bool(stops["terminal"][1:-1].any()),
        "station": not stops["station"].any(),
        "length": stops["length"].sum() + track > train.length,
        "min_stops": len(stops) < max(train.min_stops, stops["min_stops"].max()),
        "ends_at_stations": train.ends_at_stations and not stops["station"][[0, -1]].all(),
        "pay": len(always_paid) + (not always_paid["station"].any()) > train.pay,
    }
    return next((fault for fault, found in faults.items() if found), None)


def _clash(graph: Graph, trains: Sequence[Train], routes: Sequence[Route]) -> PinFault | None:
    sides = [(trains[route.train].layer, face >> 1) for route in routes for face in route.faces]
    if len(set(sides)) < len(sides):
        return "side_twice"
    segments = [segment for route in routes for segment in route.segments]
    return None if rivals(graph, segments).isdisjoint(segments) else "segment_group"


def _followed(graph: Graph, pin: Pin) -> Route | None:
    """None unless the segments lead from a stop to a stop."""
    pairs, first_stop = graph.segment_ends.reshape(-1, 2)[pin.segments].tolist(), 2 * graph.sides
    if not pairs or (here := max(pairs[0])) < first_stop:
        return None
    route = Route(pin.train, 0, [here - first_stop], pin.segments, [])
    for pair in pairs:
        if here not in pair:
            return None
        here = sum(pair) - here
        if here < first_stop:
            here ^= 1
            route.faces.append(here)
        else:
            route.stops.append(here - first_stop)
    return route if here >= first_stop else None
