"""The track that a route takes from the other trains."""

from collections.abc import Collection, Sequence

import numpy as np

from roundhouse_router.graph import NONE, Graph, Route


def taken_in_its_layer(graph: Graph, route: Route) -> set[int]:
    """The segments that touch a side which the route crosses."""
    touching = np.isin(graph.segment_ends >> 1, [face >> 1 for face in route.faces])
    return set((np.flatnonzero(touching) >> 1).tolist())


def rivals(graph: Graph, segments: Sequence[int]) -> set[int]:
    """The segments that are in a group with another that is among these."""
    if not len(graph.segment_groups):
        return set()
    groups, members = graph.segment_groups.T
    used = np.zeros(len(graph.segment_ends) // 2, np.bool_)
    used.put(segments, True)
    users = np.bincount(groups, used[members])
    return set(members[users[groups] > used[members]].tolist())


def with_closed(graph: Graph, segments: Collection[int]) -> Graph:
    if not segments:
        return graph
    ends = graph.segment_ends.copy()
    ends.reshape(-1, 2)[list(segments)] = NONE
    return graph._replace(segment_ends=ends)


def without_track_of(route: Route, graph: Graph) -> Graph:
    """The graph for the other trains of the route's layer."""
    return with_closed(graph, taken_in_its_layer(graph, route) | rivals(graph, route.segments))
