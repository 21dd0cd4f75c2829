"""Validates the routes that a corporation runs, and computes their revenue."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from google.protobuf.message import Message

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_kernel.rules import Choice
from roundhouse_proto.rail.v1 import events_pb2 as events
from roundhouse_proto.rail.v1.moves_pb2 import RunTrains
from roundhouse_proto.rail.v1.pieces_pb2 import Route
from roundhouse_rail.board import opposite, route_bonus
from roundhouse_rail.components import TRAINS
from roundhouse_rail.connectivity import nearest_stops
from roundhouse_rail.layout import Layout
from roundhouse_rail.lookup import hex_named, train_named
from roundhouse_rail.state import State


def react(state: State) -> list[Message]:
    corporation = state.operator
    if corporation.trains and any(nearest_stops(state.layout, corporation.id)):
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
    for route in move.routes:
        if not idle[train_named(route.train).id]:
            raise Refusal(
                "train_not_available",
                "{corporation} has no {train}-train to run that route: each of its trains runs once.",
                corporation=corporation.id,
                train=route.train,
            )
        idle[route.train] -= 1
        hexes = list(route.hexes)
        stops = stops_along(state.layout, hexes)
        _claim_track(hexes, crossed)
        _check_stops(state, route.train, stops)
        revenue = _revenue(state, stops)
        if route.HasField("revenue") and route.revenue != revenue:
            raise Refusal(
                "wrong_revenue",
                "That route earns ${revenue}, not ${stated}.",
                revenue=revenue,
                stated=route.revenue,
            )
        ran.routes.add(train=route.train, hexes=hexes, revenue=revenue)
        ran.revenue += revenue
    return [ran]


def stops_along(layout: Layout, hexes: Sequence[str]) -> list[tuple[str, int]]:
    """The stops of a route, in order. Refuses hexes that are not one line of track from a stop to a stop."""
    if len(hexes) < 2:
        raise Refusal("route_too_short", "A route joins at least two stops.")
    stops = []
    entry: int | None = None
    for here, there in zip(hexes, (*hexes[1:], None), strict=True):
        neighbours, face = hex_named(here).neighbours, layout.faces[here]
        exit = neighbours.index(there) if there is not None and there in neighbours else None
        if there is not None and exit not in face.edges:
            raise Refusal(
                "no_track", "No track leads from {here} to {there}.", here=here, there=hex_named(there).id
            )
        ends = {face.stop_at[edge] for edge in (entry, exit) if edge is not None}
        stop = ends.pop()
        if stop is not None and not ends and entry != exit:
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


def _check_stops(state: State, train: str, stops: list[tuple[str, int]]) -> None:
    corporation, layout = state.operator.id, state.layout
    if len(set(stops)) < len(stops):
        raise Refusal("stop_twice", "A route may not visit the same stop twice.")
    if not any((token.hex, token.city) in stops for token in layout.stations(corporation)):
        raise Refusal(
            "no_station_on_route", "A route must include a station of {corporation}.", corporation=corporation
        )
    blocking = layout.blocking(corporation)
    for hex, stop in stops[1:-1]:
        if layout.faces[hex].stops[stop].kind == "offboard":
            raise Refusal("through_offboard", "A red area or the fishing exit can only be an end of a route.")
        if (hex, stop) in blocking:
            raise Refusal(
                "through_blocked_city",
                "Other corporations' stations fill {hex}, so it can only be an end of a route.",
                hex=hex,
            )
    counted, max_stops = sum(layout.faces[hex].stops[stop].counts for hex, stop in stops), TRAINS[train].stops
    if max_stops is not None and counted > max_stops:
        raise Refusal(
            "too_many_stops",
            "That route has {stops} stops, too many for a {train}-train.",
            stops=counted,
            train=train,
        )


def _revenue(state: State, stops: list[tuple[str, int]]) -> int:
    visited = (state.layout.faces[hex].stops[stop] for hex, stop in stops)
    revenue = sum(stop.late_revenue if state.phase_spec.late else stop.revenue for stop in visited)
    return revenue + route_bonus(stops[0][0], stops[-1][0])
