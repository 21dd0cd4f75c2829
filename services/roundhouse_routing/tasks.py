"""The worker's one task. It knows positions, and nothing of games."""

from contextlib import suppress
from typing import cast

from celery import Celery
from redis import Redis, RedisError

from roundhouse_events.settings import Settings
from roundhouse_events.workers import celery_app
from roundhouse_proto.routes.v1.routes_pb2 import FindRunRequest
from roundhouse_rail.routes.position import Position
from roundhouse_rail.routes.solving import solve

CACHE_SECONDS = 3600
REDIS_TIMEOUT = 1.0


def routing_app(settings: Settings) -> Celery:
    app = celery_app(settings, "routing")
    cache = Redis.from_url(settings.redis_url, socket_timeout=REDIS_TIMEOUT)

    @app.task(name=FindRunRequest.DESCRIPTOR.full_name, shared=False)
    def find_run(request: bytes, cache_key: str) -> bytes:
        """A serialised Answer. A proven one is also left under `cache_key`, where senders look first."""
        with suppress(RedisError):
            if known := cache.get(cache_key):
                return cast(bytes, known)
        answer = solve(Position.from_message(FindRunRequest.FromString(request).position))
        serialised = answer.message().SerializeToString()
        if answer.optimal:
            with suppress(RedisError):
                cache.set(cache_key, serialised, ex=CACHE_SECONDS)
        return serialised

    return app
