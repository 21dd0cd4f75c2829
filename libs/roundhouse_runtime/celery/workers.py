"""Celery's configuration, shared by workers and senders. A worker reads the one queue that has its name."""

import os
import threading
import time
from contextlib import suppress

from celery import Celery, signals
from redis import RedisError

from roundhouse_runtime.heartbeat import HEARTBEAT_SECONDS, HEARTBEAT_TTL_MS, heartbeat_key
from roundhouse_runtime.redis.blocking import BlockingRedisClient
from roundhouse_runtime.redis.broker import Broker, drop_celery_variables
from roundhouse_runtime.settings import Settings
from roundhouse_runtime.telemetry import celery_hooks, probes, request_context
from roundhouse_runtime.telemetry.process_tree import ProcessTree
from roundhouse_runtime.telemetry.watchdog import watchdog

REDIS_TIMEOUT = 1.0
REDELIVERY_SECONDS = 120
"""A killed worker's tasks are delivered again after this. It must exceed the longest task."""
TASK_TICKS = 300
"""A task that takes this many of the watchdog's ticks has hung."""

# The DEL lets the script run when Redis is out of memory, so gateways stay ready and games can be read.
_RENEW_HEARTBEAT = "redis.call('DEL', KEYS[1]) redis.call('SET', KEYS[1], 1, 'PX', ARGV[1])"


def celery_app(settings: Settings, worker: str) -> Celery:
    """Every key of the app starts with the platform's prefix. Tasks must be idempotent."""
    drop_celery_variables()
    broker = Broker.from_url(settings.broker_url)
    app = Celery(worker, broker=broker.url, backend=broker.url, set_as_current=False, fixups=[])
    prefix = f"{settings.prefix}:celery:"
    app.conf.update(
        task_default_queue=worker,
        accept_content=["json"],
        task_acks_late=True,
        task_reject_on_worker_lost=True,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        result_expires=60,
        result_backend_transport_options={
            **broker.transport_options,
            "global_keyprefix": prefix,
            "retry_policy": {"max_retries": 1},
        },
        redis_backend_use_ssl=broker.tls,
        broker_use_ssl=broker.tls,
        roundhouse_broker_url=settings.broker_url,
        broker_connection_retry_on_startup=True,
        worker_consumer="roundhouse_runtime.celery.consumer:ReconnectingConsumer",
        broker_channel_error_retry=True,
        broker_transport_options={
            **broker.transport_options,
            "global_keyprefix": prefix,
            "visibility_timeout": REDELIVERY_SECONDS,
            "unacked_restore_throttle": 1,
            # A sender fails at once in an outage, and falls back without the task.
            "max_retries": 0,
        },
    )
    celery_hooks.connect()
    return app


def run_worker(app: Celery, settings: Settings, *, pool: str = "solo", concurrency: int = 1) -> None:
    """Work until SIGTERM. The heartbeat starts once the queue is being read, so warm up first."""
    key = heartbeat_key(settings.prefix, app.conf.task_default_queue)
    # A solo worker runs its tasks itself, so its children are not a pool.
    children = None if pool == "solo" else ProcessTree(os.getpid())
    heartbeat = threading.Thread(
        target=_send_heartbeats, args=(settings.redis_url, key, children), name="heartbeat", daemon=True
    )
    signals.worker_ready.connect(lambda **_: probes.ready.set(), weak=False)
    signals.worker_shutting_down.connect(lambda **_: probes.draining.set(), weak=False)
    signals.worker_ready.connect(lambda **_: heartbeat.start(), weak=False)
    signals.worker_ready.connect(lambda **_: watchdog.start(with_children=True), weak=False)
    signals.task_prerun.connect(lambda task_id, **_: watchdog.arm(f"Task {task_id}", TASK_TICKS), weak=False)
    signals.task_postrun.connect(lambda task_id, **_: watchdog.disarm(f"Task {task_id}"), weak=False)
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=WARNING"]
    app.worker_main(["--quiet", "worker", f"--pool={pool}", f"--concurrency={concurrency}", *quiet])
    request_context.flush()


def _send_heartbeats(redis_url: str, key: str, children: ProcessTree | None) -> None:
    redis = BlockingRedisClient(redis_url, REDIS_TIMEOUT)
    while True:
        if not (children and (watchdog.problem or children.stopped())):
            with suppress(RedisError):
                redis.eval(_RENEW_HEARTBEAT, 1, key, HEARTBEAT_TTL_MS)
        time.sleep(HEARTBEAT_SECONDS)
