"""Plain Python for when the compiled search runs out of time or memory."""

from collections import defaultdict
from collections.abc import Iterator

from roundhouse_router.deadlines import has_passed
from roundhouse_router.graph import Graph, Route, revenues_for


def loose_upper_bound(graph: Graph, length: int) -> int:
    """What the train would earn from the richest stops on the map, wherever they lie."""
    revenues, free = revenues_for(graph, length), graph.stops["length"] == 0
    counted = sorted(revenues[~free].tolist(), reverse=True)[:length]
    return int(sum(counted) + revenues[free].sum() + graph.bonuses.max())


def every_route(graph: Graph, train: int, length: int, deadline: int) -> Iterator[Route]:
    """A depth-first search that needs almost no memory. Raises TimeoutError past the deadline."""
    first_stop = 2 * graph.sides
    revenues = revenues_for(graph, length).tolist()
    lengths, groups, terminal, station = (
        graph.stops[field].tolist() for field in ("length", "bonus_group", "terminal", "station")
    )
    joined = defaultdict(list)
    for end, point in enumerate(ends := graph.segment_ends.tolist()):
        joined[point].append(ends[end ^ 1])
    unfinished: list[tuple[int, list[int], list[int]]] = [
        (first_stop + stop, [stop], []) for stop in range(len(revenues))
    ]
    while unfinished:
        if has_passed(deadline):
            raise TimeoutError
        here, stops, faces = unfinished.pop()
        for point in joined[here]:
            stop = point - first_stop
            if stop < 0:
                if point not in faces and point ^ 1 not in faces:
                    unfinished.append((point ^ 1, stops, [*faces, point ^ 1]))
            elif stop not in stops and sum(lengths[s] for s in stops) + lengths[stop] <= length:
                longer = [*stops, stop]
                if stops[0] < stop and any(station[s] for s in longer):
                    bonus = graph.bonuses.item(groups[stops[0]], groups[stop])
                    yield Route(train, sum(revenues[s] for s in longer) + bonus, longer, faces)
                if not terminal[stop]:
                    unfinished.append((point, longer, faces))
