"""The answer to a position, as objects that mirror `routes_pb2.Answer` and are quicker to build."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from roundhouse_proto.routes.v1 import routes_pb2


class VisitedStop(NamedTuple):
    hex: str
    index: int  # type: ignore[assignment]  # Hides tuple.index, to keep the message's name.
    revenue: int


class MapRoute(Struct, frozen=True, gc=False):
    train: str
    revenue: int
    hexes: Sequence[str]
    stops: Sequence[VisitedStop]
    bonus: int
    bypassed: Sequence[str] = ()


class Answer(Struct, frozen=True, gc=False):
    name: str
    revenue: int
    optimal: bool
    routes: Sequence[MapRoute]
    upper_bound: int

    def document(self) -> dict[str, Any]:
        routes = [asdict(r) | {"stops": [stop._asdict() for stop in r.stops]} for r in self.routes]
        return asdict(self) | {"routes": routes}

    def message(self) -> routes_pb2.Answer:
        return routes_pb2.Answer(**self.document())
