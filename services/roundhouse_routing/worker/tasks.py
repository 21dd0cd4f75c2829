"""The searches that a caller waits for, as `CachedCalls` sends them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import cast

from celery import Celery
from google.protobuf.message import Message
from redis import RedisError

from roundhouse_proto.routes.v1.routes_pb2 import FindRunRequest
from roundhouse_proto.routes.v1.what_if_pb2 import RankBuildsRequest
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import TIME_LIMIT, solve
from roundhouse_rail.routes.what_if import rank
from roundhouse_routing.redis_names import ANALYSIS_QUEUE, LIVE_QUEUE
from roundhouse_routing.rules.kinds import MAP_KINDS, MapKind
from roundhouse_routing.rules.results import answer_of, map_result
from roundhouse_routing.worker.long_searches import SearchResult, search_while_wanted
from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.redis.blocking import BlockingRedisClient
from roundhouse_runtime.settings import Settings

CACHE_SECONDS = 3600
REDIS_TIMEOUT = 1.0


def live_app(settings: Settings) -> Celery:
    app, cache = _app(settings, LIVE_QUEUE), BlockingRedisClient(settings.redis_url, REDIS_TIMEOUT)

    @app.task(name=FindRunRequest.DESCRIPTOR.full_name, shared=False)
    def find_run(request: bytes, key: str) -> None:
        _reply(cache, key, lambda: _best_run(request, TIME_LIMIT))

    return app


def analysis_app(settings: Settings) -> Celery:
    app, cache = _app(settings, ANALYSIS_QUEUE), BlockingRedisClient(settings.redis_url, REDIS_TIMEOUT)

    def add_task(kind: type[Message], search: Callable[[bytes, float], SearchResult]) -> None:
        @app.task(name=kind.DESCRIPTOR.full_name, shared=False)
        def task(request: bytes, key: str, seconds: float, waiting_channel: str) -> None:
            def is_wanted() -> bool:
                # PUBLISH counts the subscribers, who are all at the key's own node.
                return bool(cache.master_of(key).publish(waiting_channel, b""))

            _reply(cache, key, lambda: search_while_wanted(partial(search, request), seconds, is_wanted))

    add_task(FindRunRequest, _best_run)
    for map_kind in MAP_KINDS:
        add_task(map_kind.message, partial(_best_run_on_map, map_kind))
    add_task(RankBuildsRequest, _ranking)
    return app


def _app(settings: Settings, queue: str) -> Celery:
    app = celery_app(settings, queue)
    # A caller whose worker dies searches by itself, so no write is spent on bringing a task back.
    app.conf.update(task_ignore_result=True, task_acks_late=False)
    app.conf.broker_transport_options["ack_emulation"] = False
    return app


def _reply(cache: BlockingRedisClient, key: str, search: Callable[[], SearchResult | None]) -> None:
    """Publishes the answer on `key`. A proven answer is also cached there."""
    with suppress(RedisError):
        if cached := cache.get(key):
            cache.publish(key, cast(bytes, cached))
        elif found := search():
            cache.publish(key, found.answer)
            if found.proven:
                cache.set(key, found.answer, ex=CACHE_SECONDS)


def _best_run(request: bytes, seconds: float) -> SearchResult:
    answer = solve(Position.from_message(FindRunRequest.FromString(request).position), seconds)
    return SearchResult(answer.message().SerializeToString(), answer.optimal)


def _best_run_on_map(kind: MapKind, request: bytes, seconds: float) -> SearchResult:
    """A refusal is never proven: a longer search may find a run."""
    result = map_result(kind, kind.message.FromString(request), seconds)
    return SearchResult(
        result.SerializeToString(), not result.HasField("error") and answer_of(result).optimal
    )


def _ranking(request: bytes, seconds: float) -> SearchResult:
    ranking = rank(RankBuildsRequest.FromString(request).prospects, seconds)
    proven = ranking.current.optimal and all(each.run.optimal for each in ranking.builds)
    return SearchResult(ranking.SerializeToString(), proven)
