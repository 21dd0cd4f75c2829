"""Lists a train's routes in plain Python: slowly, but in memory that grows only with one route's length."""

from collections import defaultdict
from collections.abc import Iterator

from roundhouse_router.deadlines import has_passed
from roundhouse_router.graph import NONE, Graph, Route, Train
from roundhouse_router.pins import fault_of
from roundhouse_router.track import rivals


def every_route(graph: Graph, number: int, train: Train, deadline: int) -> Iterator[Route]:
    """Legal routes, with no revenue yet. Raises TimeoutError past the deadline."""
    stations = graph.stops[0]["station"].tolist()
    for start in range(len(stations)):
        for route in _paths_from(graph, number, train, start, deadline):
            if (
                start <= route.stops[-1]
                and any(stations[stop] for stop in route.stops)
                and not fault_of(graph, train, route)
                and rivals(graph, route.segments).isdisjoint(route.segments)
            ):
                yield Route(number, 0, [*route.stops], [*route.segments], [*route.faces])


def _paths_from(graph: Graph, number: int, train: Train, start: int, deadline: int) -> Iterator[Route]:
    """Depth first. Each path is the same object, changed."""
    first_stop, ends, leaving = 2 * graph.sides, graph.segment_ends.tolist(), defaultdict(list)
    lengths, terminal = (graph.stops[train.tariff][field].tolist() for field in ("length", "terminal"))
    track = graph.segments[train.tariff]["length"].tolist() if graph.segments.size else [0] * len(ends)
    for end, point in enumerate(ends):
        leaving[point].append(end)
    yield (path := Route(number, 0, [start], [], []))
    stack = [(iter(leaving[first_stop + start]), train.length - lengths[start], path.stops)]
    while stack:
        if has_passed(deadline):
            raise TimeoutError
        untried, left, grown = stack[-1]
        if (end := next(untried, NONE)) == NONE:
            del stack[-1], grown[-1], path.segments[-1:]
            continue
        point, left = ends[end ^ 1], left - track[end >> 1]
        if (stop := point - first_stop) < 0:
            if left >= 0 and point not in path.faces and point ^ 1 not in path.faces:
                path.segments.append(end >> 1)
                path.faces.append(point ^ 1)
                stack.append((iter(leaving[point ^ 1]), left, path.faces))
        elif stop not in path.stops and left >= lengths[stop]:
            path.segments.append(end >> 1)
            path.stops.append(stop)
            stack.append((iter([] if terminal[stop] else leaving[point]), left - lengths[stop], path.stops))
            yield path
