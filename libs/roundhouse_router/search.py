"""The best run of some trains on a graph. Importing this loads Numba."""

import threading
from collections.abc import Sequence

from roundhouse_router.cases import CaseSearch
from roundhouse_router.deadlines import deadline_in
from roundhouse_router.graph import Graph, Pin, Run, Train
from roundhouse_router.layer import best_in_layer
from roundhouse_router.pins import pinned_routes
from roundhouse_router.workspace import Workspace


class _PerThread(threading.local):
    workspace: Workspace | None = None


_thread = _PerThread()


def best_run(
    graph: Graph,
    trains: tuple[Train, ...],
    seconds: float,
    pinned: Sequence[Pin] = (),
    workspace: Workspace | None = None,
) -> Run:
    """The routes that earn most together. Ties always break the same way.

    If the time runs out, the routes are still legal but the run is not `optimal`.
    Raises `IllegalPin` for a pin that cannot be run, and `NoRun` if the pins leave a required bonus unearned.
    """
    workspace = workspace or thread_workspace()
    deadline = deadline_in(seconds)
    needs_cases = bool(pinned or graph.required or (graph.once and len(trains) > 1))
    for train in trains:
        needs_cases |= train.layer != trains[0].layer
    if needs_cases:
        return CaseSearch(workspace, graph, trains, pinned_routes(graph, trains, pinned), deadline).best_run()
    return best_in_layer(workspace, graph, trains, deadline)


def thread_workspace() -> Workspace:
    """This thread's workspace. The first call compiles the search, before any deadline starts."""
    _thread.workspace = _thread.workspace or Workspace()
    return _thread.workspace
