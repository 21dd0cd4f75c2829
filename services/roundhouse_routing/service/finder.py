"""The best run from the cache, else from a worker, else from a short search in this process."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TypeVar

from google.protobuf.message import Message

from roundhouse_proto.routes.v1.routes_pb2 import Answer
from roundhouse_rail.routes.checks import check
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import FALLBACK_SECONDS, TIME_LIMIT, solve
from roundhouse_routing.redis_names import ANALYSIS_QUEUE, ANSWER_CACHE, LIVE_QUEUE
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

    def ask(
        self, request: Message, answer_type: type[M], options: CallOptions, fallback: Callable[[], M]
    ) -> M:
        answer = self._workers.call(request, options)
        if options.is_cancelled():
            raise CancelledError
        return fallback() if answer is None else answer_type.FromString(answer)

    def close(self) -> None:
        self._workers.close()
