"""Which stretches rule out which others. Sides and groups become sets here, and cost nothing afterwards."""

from typing import NamedTuple

import numpy as np

from roundhouse_router.arena import Arena, zeros
from roundhouse_router.bitsets import add, has, is_subset, reset, union, words_for
from roundhouse_router.compiler import ZERO, as_int64, inlined, not_inlined
from roundhouse_router.deadlines import has_passed_compiled, require_time
from roundhouse_router.graph import NONE, Array, Graph
from roundhouse_router.network import Network


class Conflicts(NamedTuple):
    """Each field is a table of sets of stretches."""

    on_track: Array
    """By stretch, those that cannot be in a run with it."""
    arriving: Array
    """By stop, those that end there."""
    on_route: Array
    """By stop, those that a route cannot go on with once it has visited the stop."""
    useless: Array
    """One set: those that are illegal, or never better than some other."""


@not_inlined
def find_conflicts(graph: Graph, network: Network, deadline: int, arena: Arena) -> Conflicts:
    stops, words = len(network.leaving), words_for(len(network.stretches))
    arriving = zeros(arena, (stops, words), np.int64)
    conflicts = Conflicts(
        zeros(arena, (len(network.stretches), words), np.int64),
        arriving,
        zeros(arena, (stops, words), np.int64) if len(graph.stop_groups) else arriving,
        zeros(arena, (ZERO + 1, words), np.int64),
    )
    for stretch in range(len(network.stretches)):
        add(arriving, as_int64(network.stretches[stretch].target), stretch)
    in_use = arena[0]
    if len(graph.stop_groups):
        _group_stops(graph, conflicts, zeros(arena, (ZERO + 1, words), np.int64))
    if len(graph.segment_groups):
        _group_segments(graph, network, conflicts, deadline, arena)
    _share_sides(network, conflicts, zeros(arena, (graph.sides, words), np.int64), deadline)
    arena[0] = in_use
    _find_dominated(network, conflicts, deadline)
    return conflicts


@inlined
def _share_sides(network: Network, conflicts: Conflicts, users: Array, deadline: int) -> None:
    """No side is crossed twice. `users` is scratch space for the stretches that cross each."""
    links = network.links
    for stretch in range(len(network.stretches)):
        link = links[network.stretches[stretch].last_link].previous
        while link != NONE:
            add(users, as_int64(links[link].side), stretch)
            link = links[link].previous
    for stretch in range(len(network.stretches)):
        require_time(deadline, stretch)
        link = links[network.stretches[stretch].last_link].previous
        while link != NONE:
            union(conflicts.on_track, stretch, stretch, users, as_int64(links[link].side))
            link = links[link].previous


@inlined
def _group_stops(graph: Graph, conflicts: Conflicts, scratch: Array) -> None:
    """A route visits at most one stop of each group."""
    _add_rivals(graph.stop_groups, conflicts.arriving, conflicts.on_route, scratch)
    for stop in range(len(conflicts.arriving)):
        union(conflicts.on_route, stop, stop, conflicts.arriving, stop)


@inlined
def _group_segments(
    graph: Graph, network: Network, conflicts: Conflicts, deadline: int, arena: Arena
) -> None:
    """A run uses at most one segment of each group, so a stretch that has two is illegal."""
    segments, words, links = len(graph.segment_ends) >> 1, conflicts.useless.shape[1], network.links
    users, rivals = zeros(arena, (segments, words), np.int64), zeros(arena, (segments, words), np.int64)
    for stretch in range(len(network.stretches)):
        link = network.stretches[stretch].last_link
        while link != NONE:
            add(users, links[link].end >> 1, stretch)
            link = links[link].previous
    _add_rivals(graph.segment_groups, users, rivals, zeros(arena, (ZERO + 1, words), np.int64))
    for stretch in range(len(network.stretches)):
        require_time(deadline, stretch)
        link = network.stretches[stretch].last_link
        while link != NONE:
            union(conflicts.on_track, stretch, stretch, rivals, links[link].end >> 1)
            link = links[link].previous
        if has(conflicts.on_track, stretch, stretch):
            add(conflicts.useless, ZERO, stretch)


@not_inlined
def _add_rivals(groups: Array, users: Array, rivals: Array, passed: Array) -> None:
    """Give each member the users of its groups' other members: first those before it, then those after."""
    for turn in range(2 * len(groups)):
        place = turn if turn < len(groups) else 2 * len(groups) - 1 - turn
        before = place - 1 if turn < len(groups) else place + 1
        if not 0 <= before < len(groups) or groups[before, 0] != groups[place, 0]:
            reset(passed, ZERO)
        member = as_int64(groups[place, 1])
        union(rivals, member, member, passed, ZERO)
        union(passed, ZERO, ZERO, users, member)


@inlined
def _find_dominated(network: Network, conflicts: Conflicts, deadline: int) -> None:
    """Of two stretches between the same stops, one may be no better for any train or any run."""
    for stretch in range(len(network.stretches)):
        if stretch & 127 == 127 and has_passed_compiled(deadline):
            break  # The search is right without this, and the time that is left goes to finding a run.
        origin, target = network.stretches[stretch].origin, network.stretches[stretch].target
        for earlier in range(network.leaving[origin].start, stretch):
            if network.stretches[earlier].target != target or has(conflicts.useless, ZERO, earlier):
                continue
            if has(conflicts.useless, ZERO, stretch):
                break
            if _is_as_good(network.track, conflicts.on_track, earlier, stretch):
                add(conflicts.useless, ZERO, stretch)
            elif _is_as_good(network.track, conflicts.on_track, stretch, earlier):
                add(conflicts.useless, ZERO, earlier)


@inlined
def _is_as_good(track: Array, on_track: Array, stretch: int, other: int) -> bool:
    as_good = is_subset(on_track, stretch, other)
    for tariff in range(len(track)):
        ours, theirs = track[tariff, stretch], track[tariff, other]
        as_good &= ours.revenue >= theirs.revenue and ours.length <= theirs.length
    return as_good
