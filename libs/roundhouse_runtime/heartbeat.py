"""A Celery worker shows that it is alive by renewing a Redis key that expires."""

HEARTBEAT_SECONDS = 0.5
HEARTBEAT_TTL_MS = 3000


def heartbeat_key(prefix: str, worker: str) -> str:
    return f"{prefix}:heartbeat:{worker}"
