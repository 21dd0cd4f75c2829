"""The answer to a user's graph. Numba is loaded only once a search is run."""

from roundhouse_events.play.words import Refusal
from roundhouse_proto.routes.v1.graph_pb2 import Graph, GraphAnswer
from roundhouse_router.custom.checks import LONGEST_SEARCH_MS, check
from roundhouse_router.custom.numbering import Numbering
from roundhouse_router.graph import UNLIMITED
from roundhouse_router.pins import IllegalPin


def solve_graph(graph: Graph, seconds: float = LONGEST_SEARCH_MS / 1000) -> GraphAnswer:
    """Refuses a graph that makes no sense."""
    check(graph)
    numbering = Numbering(graph)
    from roundhouse_router.search import best_run

    reaches = [train.length or UNLIMITED for train in graph.trains]
    seconds = min(seconds, (graph.time_limit_ms or LONGEST_SEARCH_MS) / 1000)
    try:
        run = best_run(numbering.graph(), reaches, seconds, [numbering.pin(pin) for pin in graph.pinned])
    except IllegalPin as illegal:
        raise Refusal(
            "graph_illegal_pin",
            "{field}: this route breaks the rule on {rule}.",
            field=f"pinned[{illegal.index}]",
            rule=_RULES[illegal.fault],
        ) from None
    answer = GraphAnswer(
        name=graph.name, revenue=run.revenue, optimal=run.optimal, upper_bound=run.upper_bound
    )
    for route in run.routes:
        answer.routes.add(
            train=route.train,
            name=graph.trains[route.train].name,
            revenue=route.revenue,
            stops=[graph.stops[stop].id for stop in route.stops],
            segments=numbering.segments(route),
        )
    return answer


_RULES = {
    "train": "one route for each train",
    "track": "continuous track from a stop to a stop",
    "stop_twice": "visiting a stop once",
    "side_twice": "using track once",
    "blocked": "blocked stops",
    "station": "including a station",
    "reach": "a train's length",
}
