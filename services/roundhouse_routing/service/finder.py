"""The best run from the cache, else from a worker, else from a short search in this process."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any, TypeVar

from google.protobuf.message import Message

from roundhouse_proto.routes.v1.jobs_pb2 import Result
from roundhouse_proto.routes.v1.routes_pb2 import Answer
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import FALLBACK_SECONDS, TIME_LIMIT, solve
from roundhouse_routing.redis_names import ANALYSIS_QUEUE, ANSWER_CACHE, LIVE_QUEUE
from roundhouse_routing.rules.kinds import MapKind, without_labels
from roundhouse_routing.rules.results import answer_of, map_result
from roundhouse_runtime.celery.cached_calls import CachedCalls, CallOptions
from roundhouse_runtime.settings import Settings

M = TypeVar("M", bound=Message)

LIVE = CallOptions(LIVE_QUEUE, timeout=1.0)
ANALYSIS = CallOptions(ANALYSIS_QUEUE, timeout=TIME_LIMIT + 2, work_seconds=TIME_LIMIT)
BRIEF_ANALYSIS = CallOptions(ANALYSIS_QUEUE, timeout=3.0, work_seconds=1.0)


class RouteFinder:
    """The methods block, so call them in a thread."""

    def __init__(self, settings: Settings) -> None:
        self._workers = CachedCalls(settings, ANSWER_CACHE)

    def answer(self, position: Position, options: CallOptions = ANALYSIS) -> Answer:
        """Refuses a position that cannot exist."""
        check(position)
        answer = self.ask(
            position.canonical_request(), Answer, options, lambda: solve(position, FALLBACK_SECONDS).message()
        )
        answer.name = position.name
        return answer

    def answer_on_map(self, kind: MapKind, given: Any, options: CallOptions = ANALYSIS) -> Any:
        """The answer to a user's map, whose message has been checked. Refuses one that has no legal run."""
        request = without_labels(given)
        answer = answer_of(
            self.ask(request, Result, options, lambda: map_result(kind, request, FALLBACK_SECONDS))
        )
        answer.name = given.name
        return answer

    def ask(
        self, request: Message, answer_type: type[M], options: CallOptions, fallback: Callable[[], M]
    ) -> M:
        answer = self._workers.call(request, options)
        if options.is_cancelled():
            raise CancelledError
        return fallback() if answer is None else answer_type.FromString(answer)

    def close(self) -> None:
        self._workers.close()
