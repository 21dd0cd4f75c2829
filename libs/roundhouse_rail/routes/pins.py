"""A position's pinned routes as the router's pins. Each refusal starts with the field."""

from collections.abc import Mapping
from itertools import pairwise

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.board import HEXES
from roundhouse_rail.routes.pieces import FACE_BETWEEN, STOP_AT, Piece
from roundhouse_rail.routes.position import PinnedRoute, Position
from roundhouse_router.graph import Graph, Pin
from roundhouse_router.pins import IllegalPin, PinFault, pinned_routes


def checked_pins(position: Position, pieces: Mapping[str, Piece], graph: Graph) -> list[Pin]:
    idle: list[str | None] = [*position.trains]
    pins = []
    for index, route in enumerate(position.pinned):
        if route.train not in idle:
            raise route_refusal("train", f"pinned[{index}].train")
        if not all(step in FACE_BETWEEN for step in pairwise(route.hexes)) or len(route.hexes) < 2:
            raise route_refusal("track", f"pinned[{index}].hexes")
        train = idle.index(route.train)
        idle[train] = None
        faces = [FACE_BETWEEN[hex, before] for before, hex in pairwise(route.hexes)]
        pins.append(Pin(train, _stops(route, pieces), faces))
    try:
        pinned_routes(graph, position.train_lengths, pins)
    except IllegalPin as illegal:
        raise route_refusal(illegal.fault, f"pinned[{illegal.index}].hexes") from None
    return pins


def _stops(route: PinnedRoute, pieces: Mapping[str, Piece]) -> list[int]:
    """The stops on the track that leaves the route's first hex and enters each later one."""
    first, second, *_ = route.hexes
    stops = []
    for other, hex in [(second, first), *pairwise(route.hexes)]:
        if (stop := pieces[hex].face.stop_at[HEXES[hex].neighbours.index(other)]) is not None:
            stops.append(STOP_AT[hex, stop])
    return stops


def route_refusal(fault: PinFault, field: str) -> Refusal:
    """The refusal for a route that a client gave, whether pinned or sketched."""
    return {
        "train": Refusal(
            "position_pin_no_train", "{field}: no train of this type is left to run it.", field=field
        ),
        "track": Refusal(
            "position_pin_no_track",
            "{field}: no track runs along these hexes from a stop to a stop.",
            field=field,
        ),
        "stop_twice": Refusal(
            "position_pin_stop_twice", "{field}: this route visits a stop twice.", field=field
        ),
        "side_twice": Refusal(
            "position_pin_track_twice", "{field}: this route takes track that is already in use.", field=field
        ),
        "blocked": Refusal(
            "position_pin_blocked", "{field}: this route passes a stop at which it must end.", field=field
        ),
        "station": Refusal(
            "position_pin_no_station", "{field}: this route has no station of the corporation.", field=field
        ),
        "length": Refusal(
            "position_pin_too_long", "{field}: this route has too many stops for its train.", field=field
        ),
    }[fault]
