"""The searches that somebody waits for. They know positions and graphs, and nothing of games."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from celery import Celery
from google.protobuf.message import Message
from redis import RedisError

from roundhouse_events.connection.blocking import BlockingClient
from roundhouse_events.settings import Settings
from roundhouse_events.workers import celery_app
from roundhouse_proto.routes.v1.graph_pb2 import FindGraphRunRequest
from roundhouse_proto.routes.v1.routes_pb2 import FindRunRequest
from roundhouse_proto.routes.v1.what_if_pb2 import RankBuildsRequest
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve
from roundhouse_rail.routes.what_if import rank
from roundhouse_router.custom.solving import GraphSearch

M = TypeVar("M", bound=Message)

CACHE_SECONDS = 3600
REDIS_TIMEOUT = 1.0


def routing_app(settings: Settings) -> Celery:
    app = celery_app(settings, "routing")
    # A sender whose worker dies searches by itself, so no write is spent on bringing a task back.
    app.conf.update(task_ignore_result=True, task_acks_late=False)
    app.conf.broker_transport_options["ack_emulation"] = False
    cache = BlockingClient(settings.redis_url, REDIS_TIMEOUT)

    def serve(kind: type[M], search: Callable[[M], tuple[Message, bool]]) -> None:
        @app.task(name=kind.DESCRIPTOR.full_name, shared=False)
        def task(request: bytes, key: str) -> None:
            """Publishes the answer on `key`. A proven one is also left under it, where senders look first."""
            with suppress(RedisError):
                if known := cache.get(key):
                    cache.publish(key, cast(bytes, known))
                    return
                answer, proven = search(kind.FromString(request))
                cache.publish(key, serialised := answer.SerializeToString())
                if proven:
                    cache.set(key, serialised, ex=CACHE_SECONDS)

    serve(FindRunRequest, _best_run)
    serve(FindGraphRunRequest, _best_run_on_graph)
    serve(RankBuildsRequest, _ranking)
    return app


def _best_run(request: FindRunRequest) -> tuple[Message, bool]:
    answer = solve(Position.from_message(request.position))
    return answer.message(), answer.optimal


def _best_run_on_graph(request: FindGraphRunRequest) -> tuple[Message, bool]:
    answer = GraphSearch(request.graph).solve()
    return answer, answer.optimal


def _ranking(request: RankBuildsRequest) -> tuple[Message, bool]:
    ranking = rank(request.prospects)
    return ranking, ranking.current.optimal and all(each.run.optimal for each in ranking.builds)
