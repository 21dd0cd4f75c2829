"""The answer to a position, as the messages of the same names have it but quicker to build."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from roundhouse_proto.routes.v1 import routes_pb2


class Stop(NamedTuple):
    hex: str
    index: int  # type: ignore[assignment]  # Hides tuple.index, to keep the message's name.
    revenue: int


class Route(NamedTuple):
    train: str
    revenue: int
    hexes: Sequence[str]
    stops: Sequence[Stop]
    bonus: int


class Answer(NamedTuple):
    name: str
    revenue: int
    optimal: bool
    routes: Sequence[Route]
    upper_bound: int

    @classmethod
    def from_message(cls, message: routes_pb2.Answer) -> "Answer":
        routes = [
            Route(r.train, r.revenue, [*r.hexes], [Stop(s.hex, s.index, s.revenue) for s in r.stops], r.bonus)
            for r in message.routes
        ]
        return cls(message.name, message.revenue, message.optimal, routes, message.upper_bound)

    def document(self) -> dict[str, Any]:
        """As JSON has it."""
        routes = [r._asdict() | {"stops": [stop._asdict() for stop in r.stops]} for r in self.routes]
        return self._asdict() | {"routes": routes}

    def message(self) -> routes_pb2.Answer:
        return routes_pb2.Answer(**self.document())
