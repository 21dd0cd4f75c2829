"""Takes the cost of imports, compilation and first calls out of a process's first search on a user's map."""

from functools import cache
from typing import Any

from roundhouse_routing.rules.kinds import GRAPH, HEX_MAP, MapKind

_ROUNDS = 20
"""Python specialises a function only after several calls."""

_PLAIN_GRAPH: dict[str, Any] = {
    "name": "warm-up",
    "stops": [
        {"id": "A", "revenue": 30, "station": True},
        {"id": "B", "revenue": 10, "length": 0},
        {"id": "C", "revenue": 20, "station": True},
        {"id": "D", "revenue": 40, "blocked": True},
    ],
    "sides": ["x"],
    "segments": [{"ends": list(ends), "hex": ends} for ends in ("AB", "BC", "Cx", "xD", "AD")],
    "trains": [{"name": "2", "length": 2}, {"name": "3", "length": 3}, {"name": "D"}],
    "bonuses": [{"ends": ["A", "D"], "amount": 10}],
    "played": 0,
    "best": 0,
}
_BY_TRAIN = {"revenue_by_train": {"3": 20}, "length_by_train": {"3": 2}}
_GRAPH_WITH_EVERY_RULE = _PLAIN_GRAPH | {
    "stops": [
        *_PLAIN_GRAPH["stops"],
        {"id": "E", "revenue": 30, "groups": ["area"], "min_stops": 3, "always_paid": True},
        {"id": "F", "revenue": 30, "groups": ["area"], **_BY_TRAIN},
    ],
    "segments": [
        *_PLAIN_GRAPH["segments"],
        {"ends": ["A", "E"], "revenue": 10, "groups": ["gauge"]},
        {"ends": ["C", "F"], "length": 1, "length_by_train": {"3": 0}, "groups": ["gauge"]},
    ],
    "trains": [
        {"name": "2", "length": 2, "min_stops": 1},
        {"name": "3", "length": 5, "pay": 3},
        {"name": "D", "ends_at_stations": True, "layer": 1},
    ],
    "bonuses": [
        {"ends": ["A"], "amount": 0, "required": True},
        {"via": [["A", "B"], ["C"]], "amount": 10, "amount_by_train": {"3": 20}},
        {"amount": 10, "per_stop": True, "once": True},
    ],
    "time_limit_ms": 5000,
}
_HEX_MAP = {
    "tiles": {
        "city": {"stops": [{"revenue": 20}], "paths": [{"ends": ["e0", "s0"]}, {"ends": ["s0", "e3"]}]}
    },
    "hexes": {"A1": {"tile": "city"}, "A3": {"tile": "city", "rotation": 3}},
    "corporation": "ours",
    "tokens": [{"hex": "A1", "owner": "ours"}],
    "trains": _PLAIN_GRAPH["trains"],
    "bonuses": [{"via": [["A3"]], "amount": 10}],
}
_SAMPLES: dict[MapKind, list[dict[str, Any]]] = {
    GRAPH: [_PLAIN_GRAPH | {"pinned": [{"train": 0, "segments": [4]}]}, _GRAPH_WITH_EVERY_RULE, _PLAIN_GRAPH],
    HEX_MAP: [_HEX_MAP],
}


@cache
def warm_up_for(kind: MapKind) -> None:
    if kind is not GRAPH:
        warm_up_for(GRAPH)  # Every kind is searched as a graph.
    for _ in range(_ROUNDS):
        for sample in _SAMPLES[kind]:
            kind.search(sample).solve()
