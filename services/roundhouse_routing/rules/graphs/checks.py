"""Validation of a user's graph. Each refusal starts with the field at fault."""

from collections.abc import Collection, Sequence

from roundhouse_kernel.json_codec import shown
from roundhouse_kernel.messages import Refusal
from roundhouse_proto.routes.v1.graph_pb2 import Graph
from roundhouse_rail.routes.checks import MAX_SEARCH_MS

MAX_SIZES = {
    "name": 1000,
    "stops": 1000,
    "sides": 4000,
    "segments": 8000,
    "trains": 8,
    "bonuses": 32,
    "pinned": 8,
}
MAX_REVENUE = 100_000
"""The limit for one stop or bonus, so that the largest run still fits in 32 bits."""
MAX_LENGTH = 1000


def check(graph: Graph) -> None:
    for field, limit in MAX_SIZES.items():
        _require_within(len(getattr(graph, field)), 0, limit, f"the length of {field}")
    if graph.HasField("time_limit_ms"):
        _require_within(graph.time_limit_ms, 1, MAX_SEARCH_MS, "time_limit_ms")
    ids: set[str] = set()
    for index, stop in enumerate(graph.stops):
        _add_id(ids, stop.id, f"stops[{index}].id")
        _require_within(stop.revenue, 0, MAX_REVENUE, f"stops[{index}].revenue")
        _require_within(stop.length, 0, MAX_LENGTH, f"stops[{index}].length")
    for index, bonus in enumerate(graph.bonuses):
        _require_ends(bonus.ends, ids, f"bonuses[{index}].ends")
        _require_within(bonus.amount, 0, MAX_REVENUE // len(graph.bonuses), f"bonuses[{index}].amount")
    for index, side in enumerate(graph.sides):
        _add_id(ids, side, f"sides[{index}]")
    for index, segment in enumerate(graph.segments):
        _require_ends(segment.ends, ids, f"segments[{index}].ends")
    for index, train in enumerate(graph.trains):
        if train.HasField("length"):
            _require_within(train.length, 1, MAX_LENGTH, f"trains[{index}].length")
    for index, pin in enumerate(graph.pinned):
        _require_within(len(pin.segments), 1, len(graph.segments), f"the length of pinned[{index}].segments")
        for number in pin.segments:
            _require_within(number, 0, len(graph.segments) - 1, f"pinned[{index}].segments")


def _require_within(value: int, least: int, most: int, field: str) -> None:
    if not least <= value <= most:
        raise Refusal(
            "graph_out_of_range",
            "{field}: this must be from {least} to {most}, not {value}.",
            field=field,
            least=least,
            most=most,
            value=value,
        )


def _add_id(ids: set[str], id: str, field: str) -> None:
    if not id or id in ids:
        raise Refusal("graph_bad_id", "{field}: each stop and side needs an id of its own.", field=field)
    ids.add(id)


def _require_ends(ends: Sequence[str], ids: Collection[str], field: str) -> None:
    if len(ends) != 2 or ends[0] == ends[1]:
        raise Refusal("graph_two_ends", "{field}: give two different ends.", field=field)
    for end in ends:
        if end not in ids:
            raise Refusal(
                "graph_unknown_end",
                "{field}: the graph has no {id} to end at.",
                field=field,
                id=repr(shown(end)),
            )
