"""Validates the routes that a corporation runs, and computes their revenue."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_kernel.rules import Choice
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import RunTrains
from roundhouse_proto.rail.v1.pieces_pb2 import Route
from roundhouse_rail.components import Train
from roundhouse_rail.connectivity import nearest_stops
from roundhouse_rail.layout import Layout
from roundhouse_rail.lookup import hex_named, train_named
from roundhouse_rail.state import State
from roundhouse_rail.tiles import opposite


def react(state: State) -> list[Message]:
    corporation = state.operator
    if corporation.trains and any(nearest_stops(state.layout, corporation.token_owner)):
        return [events.RunAwaited(corporation=corporation.id)]
    return [events.TrainsRan(corporation=corporation.id)]


def choice(best_run: Sequence[Route]) -> Choice:
    revenue = sum(route.revenue for route in best_run)
    return Choice(RunTrains(routes=best_run), Words("label.run", "Run for ${revenue}", revenue=revenue))


def run(state: State, move: RunTrains) -> list[Message]:
    corporation = state.operator
    ran = events.TrainsRan(corporation=corporation.id)
    idle = Counter(corporation.trains)
    crossed: set[tuple[str, str]] = set()
    blocking = state.layout.blocking(corporation.token_owner)
    for route in move.routes:
        train = train_named(state, route.train)
        if not idle[train.id]:
            raise Refusal(
                "train_not_available",
                "{corporation} has no {train}-train to run that route: each of its trains runs once.",
                corporation=corporation.id,
                train=route.train,
            )
        idle[route.train] -= 1
        hexes, bypassed = tuple(route.hexes), frozenset(route.bypassed)
        stops = stops_along(state.layout, hexes, bypassed)
        _claim_track(hexes, crossed)
        _check_stops(state, train, stops, blocking)
        revenue = _revenue(state, train, stops)
        if route.HasField("revenue") and route.revenue != revenue:
            raise Refusal(
                "wrong_revenue",
                "That route earns ${revenue}, not ${stated}.",
                revenue=revenue,
                stated=route.revenue,
            )
        ran.routes.add(train=route.train, hexes=hexes, revenue=revenue, bypassed=sorted(bypassed))
        ran.revenue += revenue
    return [ran]


# An import traces each route to join its legs, just before the rules do.
@lru_cache(maxsize=16)
def stops_along(
    layout: Layout, hexes: tuple[str, ...], bypassed: frozenset[str]
) -> Sequence[tuple[str, int]]:
    """The stops of a route, in order. Refuses hexes that are not one line of track from a stop to a stop."""
    if len(hexes) < 2:
        raise Refusal("route_too_short", "A route joins at least two stops.")
    for hex in sorted(bypassed):
        if not layout.faces[hex_named(layout.board, hex).id].bypass or hex not in hexes[1:-1]:
            raise Refusal("no_bypass", "The route passes no bypass on {hex}.", hex=hex)
    stops = []
    entry: int | None = None
    for here, there in zip(hexes, (*hexes[1:], None), strict=True):
        neighbours, face = hex_named(layout.board, here).neighbours, layout.faces[here]
        exit = neighbours.index(there) if there is not None and there in neighbours else None
        if there is not None and exit not in face.edges:
            raise Refusal(
                "no_track",
                "No track leads from {here} to {there}.",
                here=here,
                there=hex_named(layout.board, there).id,
            )
        ends = {face.stop_at[edge] for edge in (entry, exit) if edge is not None}
        stop = ends.pop()
        if stop is not None and not ends and entry != exit and here not in bypassed:
            stops.append((here, stop))
        elif entry is None or exit is None:
            raise Refusal(
                "route_end", "A route begins and ends at a stop, and this one does not on {hex}.", hex=here
            )
        elif exit not in face.onward[entry]:
            raise Refusal(
                "route_broken", "The track of {hex} does not lead that way, and no train reverses.", hex=here
            )
        entry = None if exit is None else opposite(exit)
    return stops


def _claim_track(hexes: Sequence[str], crossed: set[tuple[str, str]]) -> None:
    for here, there in pairwise(hexes):
        side = (here, there) if here < there else (there, here)
        if side in crossed:
            raise Refusal(
                "track_reused",
                "The track between {here} and {there} can be used only once in a run.",
                here=here,
                there=there,
            )
        crossed.add(side)


def _check_stops(
    state: State, train: Train, stops: Sequence[tuple[str, int]], blocking: Sequence[tuple[str, int]]
) -> None:
    corporation, owner, layout = state.operator.id, state.operator.token_owner, state.layout
    hexes = layout.board.hexes
    if len({hexes[hex].area or (hex, stop) for hex, stop in stops}) < len(stops):
        raise Refusal("stop_twice", "A route may not visit the same stop twice.")
    if not any((token.hex, token.city) in stops for token in layout.stations(owner)):
        raise Refusal(
            "no_station_on_route", "A route must include a station of {corporation}.", corporation=corporation
        )
    for hex, stop in stops[1:-1]:
        if layout.faces[hex].stops[stop].kind == "offboard":
            raise Refusal("through_offboard", "An off-board area can only be an end of a route.")
        if (hex, stop) in blocking:
            raise Refusal(
                "through_blocked_city",
                "Other corporations' stations fill {hex}, so it can only be an end of a route.",
                hex=hex,
            )
    counted = sum(layout.faces[hex].stops[stop].counts for hex, stop in stops)
    if train.stops is not None and counted > train.stops:
        raise Refusal(
            "too_many_stops",
            "That route has {stops} stops, too many for a {train}-train.",
            stops=counted,
            train=train.id,
        )


def _revenue(state: State, train: Train, stops: Sequence[tuple[str, int]]) -> int:
    visited = (state.layout.faces[hex].stops[stop] for hex, stop in stops)
    late, diesel = state.phase_spec.late, train.stops is None
    return sum(stop.pays(late, diesel) for stop in visited) + state.spec.board.route_bonus(
        stops[0][0], stops[-1][0]
    )
