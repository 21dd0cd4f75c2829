"""The answer to a user's graph. Numba is loaded only once a search is run."""

from roundhouse_kernel.json_codec import from_document
from roundhouse_kernel.messages import Refusal, Words
from roundhouse_proto.routes.v1.graph_pb2 import Graph, GraphAnswer
from roundhouse_rail.routes.checks import MAX_SEARCH_MS
from roundhouse_router.graph import UNLIMITED
from roundhouse_router.pins import IllegalPin, pinned_routes
from roundhouse_routing.rules.graphs.checks import check
from roundhouse_routing.rules.graphs.numbering import Numbering

_RULES = {
    "train": Words("rule.train", "one route for each train"),
    "track": Words("rule.track", "continuous track from a stop to a stop"),
    "stop_twice": Words("rule.stop_twice", "visiting a stop once"),
    "side_twice": Words("rule.side_twice", "using track once"),
    "blocked": Words("rule.blocked", "blocked stops"),
    "station": Words("rule.station", "including a station"),
    "length": Words("rule.reach", "a train's length"),
}


class GraphSearch:
    """The constructor refuses an invalid graph, so `solve` never does."""

    def __init__(self, given: Graph | object) -> None:
        """Takes a message, or parsed JSON."""
        graph = given if isinstance(given, Graph) else from_document(given, Graph())
        check(graph)
        self._given = graph
        self._numbering = Numbering(graph)
        self._graph = self._numbering.graph()
        self._train_lengths = [train.length or UNLIMITED for train in graph.trains]
        self._pins = [self._numbering.pin(pin) for pin in graph.pinned]
        try:
            pinned_routes(self._graph, self._train_lengths, self._pins)
        except IllegalPin as illegal:
            raise Refusal(
                "graph_illegal_pin",
                "{field}: this route breaks the rule on {rule}.",
                field=f"pinned[{illegal.index}]",
                rule=_RULES[illegal.fault],
            ) from None

    def solve(self, seconds: float = MAX_SEARCH_MS / 1000) -> GraphAnswer:
        from roundhouse_router.search import best_run

        given = self._given
        seconds = min(seconds, (given.time_limit_ms or MAX_SEARCH_MS) / 1000)
        run = best_run(self._graph, self._train_lengths, seconds, self._pins)
        answer = GraphAnswer(
            name=given.name, revenue=run.revenue, optimal=run.optimal, upper_bound=run.upper_bound
        )
        for route in run.routes:
            answer.routes.add(
                train=route.train,
                name=given.trains[route.train].name,
                revenue=route.revenue,
                stops=[given.stops[stop].id for stop in route.stops],
                segments=self._numbering.segments(route),
            )
        return answer
