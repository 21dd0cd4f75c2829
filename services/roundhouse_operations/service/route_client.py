"""A live game's best run: from the cache, else from a routing worker, else from a search in this process."""

from collections.abc import Sequence

from roundhouse_proto.rail.v1.pieces_pb2 import Route
from roundhouse_proto.routes.v1.routes_pb2 import Answer
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import FALLBACK_SECONDS, playable, solve
from roundhouse_rail.state import State
from roundhouse_runtime.celery.cached_calls import CachedCalls, CallOptions
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.telemetry.threads import ContextThreadPool

# A game goes straight to the workers and their cache, so that it needs neither the route API nor a hop to it.
_CACHE = "runs"
_LIVE = CallOptions("routing", timeout=1.0)


class RouteClient:
    def __init__(self, settings: Settings) -> None:
        self._workers = CachedCalls(settings, _CACHE)
        self._sender = ContextThreadPool(1, thread_name_prefix="route-prefetch")

    def find_run(self, state: State) -> Sequence[Route]:
        """The operating corporation's best run. This blocks, so call it in a thread."""
        position = Position.from_state(state)
        reply = self._workers.call(position.canonical_request(), _LIVE)
        return playable(solve(position, FALLBACK_SECONDS) if reply is None else Answer.FromString(reply))

    def prefetch(self, state: State) -> None:
        """Have a worker fill the cache before `find_run` is called. Returns at once."""
        self._sender.submit(self._workers.prefetch, Position.from_state(state).canonical_request(), _LIVE)

    def close(self) -> None:
        self._sender.shutdown()
        self._workers.close()
