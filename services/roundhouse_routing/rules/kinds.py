"""The forms in which users give a map of their own. Any other entry is a position on a title's map."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from google.protobuf.message import Message

from roundhouse_proto.routes.v1.graph_pb2 import Graph
from roundhouse_proto.routes.v1.hexes_pb2 import HexMap
from roundhouse_proto.routes.v1.routes_pb2 import Position
from roundhouse_routing.rules.graphs.solving import GraphSearch
from roundhouse_routing.rules.hexes.solving import HexSearch

M = TypeVar("M", bound=Message)


class Search(Protocol):
    def solve(self, seconds: float = ...) -> Any:
        """The answer's message. Refuses a map that has no legal run."""


@dataclass(frozen=True, eq=False)
class MapKind:
    message: type[Message]
    key: str
    """An object with this key is of this kind."""
    search: Callable[[Any], Search]
    """Takes the message or parsed JSON, and refuses an invalid map."""
    result_field: str
    """Where a `Result` holds the answer."""


GRAPH = MapKind(Graph, "stops", GraphSearch, "graph_answer")
HEX_MAP = MapKind(HexMap, "hexes", HexSearch, "hex_answer")
MAP_KINDS = (HEX_MAP, GRAPH)
"""In the order in which their keys are tried."""

_POSITION_FIELDS = frozenset(Position.DESCRIPTOR.fields_by_name)
_LABELS = ("name", "played", "best", "at_least")


def kind_of(value: object) -> MapKind | None:
    """None for a position, and for what looks like nothing else."""
    if not isinstance(value, dict):
        return None
    for kind in MAP_KINDS:
        if kind.key in value:
            return kind
    if "phase" not in value and _has_train_objects(value):
        return _likeliest(value, [GRAPH, HEX_MAP])
    return None if _POSITION_FIELDS.issuperset(value) else _likeliest(value, [None, GRAPH, HEX_MAP])


def without_labels(given: M) -> M:
    """A copy without the fields that do not affect the search, so that equal maps share a cached answer."""
    copy = deepcopy(given)
    for field, _ in given.ListFields():
        if field.name in _LABELS:
            copy.ClearField(field.name)
    return copy


def _likeliest(value: dict[str, Any], kinds: list[MapKind | None]) -> MapKind | None:
    """The kind that has most of these fields, so that a missing or misspelt key gets that kind's error."""

    def shared_fields(kind: MapKind | None) -> int:
        return len(value.keys() & (kind.message if kind else Position).DESCRIPTOR.fields_by_name.keys())

    return max(kinds, key=shared_fields)


def _has_train_objects(value: dict[str, Any]) -> bool:
    """A position's trains are strings."""
    trains = value.get("trains")
    return isinstance(trains, list) and any(isinstance(train, dict) for train in trains)
