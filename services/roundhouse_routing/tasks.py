"""The searches that somebody waits for. They know positions and graphs, and nothing of games."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import cast

from celery import Celery
from google.protobuf.message import Message
from redis import RedisError

from roundhouse_proto.routes.v1.graph_pb2 import FindGraphRunRequest
from roundhouse_proto.routes.v1.routes_pb2 import FindRunRequest
from roundhouse_proto.routes.v1.what_if_pb2 import RankBuildsRequest
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import TIME_LIMIT, solve
from roundhouse_rail.routes.what_if import rank
from roundhouse_router.custom.solving import GraphSearch
from roundhouse_routing.long_searches import Found, search_while_wanted
from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.redis.blocking import BlockingClient
from roundhouse_runtime.settings import Settings

CACHE_SECONDS = 3600
REDIS_TIMEOUT = 1.0


def routing_app(settings: Settings) -> Celery:
    """For live games."""
    app, cache = _app(settings, "routing"), BlockingClient(settings.redis_url, REDIS_TIMEOUT)

    @app.task(name=FindRunRequest.DESCRIPTOR.full_name, shared=False)
    def find_run(request: bytes, key: str) -> None:
        _answer(cache, key, lambda: _best_run(request, TIME_LIMIT))

    return app


def analysis_app(settings: Settings) -> Celery:
    """For everything else that somebody waits for."""
    app, cache = _app(settings, "routing-analysis"), BlockingClient(settings.redis_url, REDIS_TIMEOUT)

    def serve(kind: type[Message], search: Callable[[bytes, float], Found]) -> None:
        @app.task(name=kind.DESCRIPTOR.full_name, shared=False)
        def task(request: bytes, key: str, seconds: float, wanted: str) -> None:
            def is_wanted() -> bool:
                # PUBLISH counts the listeners, who are all at the key's own node.
                return bool(cache.master_of(key).publish(wanted, b""))

            _answer(cache, key, lambda: search_while_wanted(partial(search, request), seconds, is_wanted))

    serve(FindRunRequest, _best_run)
    serve(FindGraphRunRequest, _best_run_on_graph)
    serve(RankBuildsRequest, _ranking)
    return app


def _app(settings: Settings, worker: str) -> Celery:
    app = celery_app(settings, worker)
    # A sender whose worker dies searches by itself, so no write is spent on bringing a task back.
    app.conf.update(task_ignore_result=True, task_acks_late=False)
    app.conf.broker_transport_options["ack_emulation"] = False
    return app


def _answer(cache: BlockingClient, key: str, search: Callable[[], Found | None]) -> None:
    """Publishes the answer on `key`. A proven one is also left under it, where senders look first."""
    with suppress(RedisError):
        if known := cache.get(key):
            cache.publish(key, cast(bytes, known))
        elif found := search():
            cache.publish(key, found.answer)
            if found.proven:
                cache.set(key, found.answer, ex=CACHE_SECONDS)


def _best_run(request: bytes, seconds: float) -> Found:
    answer = solve(Position.from_message(FindRunRequest.FromString(request).position), seconds)
    return Found(answer.message().SerializeToString(), answer.optimal)


def _best_run_on_graph(request: bytes, seconds: float) -> Found:
    answer = GraphSearch(FindGraphRunRequest.FromString(request).graph).solve(seconds)
    return Found(answer.SerializeToString(), answer.optimal)


def _ranking(request: bytes, seconds: float) -> Found:
    ranking = rank(RankBuildsRequest.FromString(request).prospects, seconds)
    proven = ranking.current.optimal and all(each.run.optimal for each in ranking.builds)
    return Found(ranking.SerializeToString(), proven)
