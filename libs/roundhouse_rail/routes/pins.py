"""A position's pinned routes as the router's pins. Each refusal starts with the field."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from roundhouse_kernel.messages import Refusal
from roundhouse_rail.board import Board
from roundhouse_rail.routes.numbering import numbering, router_trains
from roundhouse_rail.routes.position import PinnedRoute, Position, quoted
from roundhouse_rail.tiles import Tile
from roundhouse_router.graph import Graph, Pin
from roundhouse_router.pins import IllegalPin, PinFault, pinned_routes


def checked_pins(position: Position, faces: Mapping[str, Tile], graph: Graph) -> list[Pin]:
    board = position.spec.board
    face_between = numbering(board).face_between
    idle: list[str | None] = [*position.trains]
    pairs = graph.segment_ends.reshape(-1, 2).tolist()
    segment_between = {frozenset(points): segment for segment, points in enumerate(pairs)}
    pins = []
    for index, route in enumerate(position.pinned):
        if route.train not in idle:
            raise route_refusal("train", f"pinned[{index}].train")
        if not all(step in face_between for step in pairwise(route.hexes)) or len(route.hexes) < 2:
            raise route_refusal("track", f"pinned[{index}].hexes")
        _require_bypasses(route, faces, f"pinned[{index}].bypassed")
        train = idle.index(route.train)
        idle[train] = None
        try:
            pins.append(Pin(train, [segment_between[frozenset(two)] for two in _points(board, route, faces)]))
        except KeyError:
            raise route_refusal("track", f"pinned[{index}].hexes") from None
    try:
        pinned_routes(graph, [router_trains(position.spec)[id] for id in position.trains], pins)
    except IllegalPin as illegal:
        raise route_refusal(illegal.fault, f"pinned[{illegal.index}].hexes") from None
    return pins


def _require_bypasses(route: PinnedRoute, faces: Mapping[str, Tile], field: str) -> None:
    for hex in route.bypassed:
        if hex not in route.hexes[1:-1] or not faces[hex].bypass:
            raise Refusal(
                "position_pin_no_bypass",
                "{field}: this route passes no bypass on {hex}.",
                field=field,
                hex=quoted(hex),
            )


def _points(board: Board, route: PinnedRoute, faces: Mapping[str, Tile]) -> Iterator[tuple[int, ...]]:
    """The two points of each segment. In a hex that is not bypassed, the route calls at the stop to which
    all its track there leads."""
    numbers = numbering(board)
    for at, hex in enumerate(route.hexes):
        beside = (*route.hexes[max(at - 1, 0) : at], *route.hexes[at + 1 : at + 2])
        crossed = tuple(numbers.face_between[hex, each] for each in beside)
        stop, *others = {faces[hex].stop_at[board.hexes[hex].neighbours.index(each)] for each in beside}
        if stop is not None and not others and hex not in route.bypassed:
            yield from ((face, 2 * numbers.side_count + numbers.stop_at[hex, stop]) for face in crossed)
        else:
            yield crossed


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
