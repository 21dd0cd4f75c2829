"""The backup policy for each kind of Redis key. A backup refuses a store with a key that is not listed."""

import re
from enum import Enum, auto


class BackupPolicy(Enum):
    STREAM = auto()
    """Copied with its receipts."""
    RECEIPTS = auto()
    COPY = auto()
    """Copied as it is."""
    CACHE = auto()
    """Left out, because it is rebuilt or is of no use later."""


KINDS = {
    "log": BackupPolicy.STREAM,
    "receipts": BackupPolicy.RECEIPTS,
    "due": BackupPolicy.COPY,
    "errands:due": BackupPolicy.COPY,  # Webhook and mail deliveries, by when they are due.
    "outlets": BackupPolicy.COPY,
    "feeds:announced": BackupPolicy.COPY,
    "feeds:told": BackupPolicy.COPY,
    "feeds:erased": BackupPolicy.COPY,
    "{pulse}": BackupPolicy.COPY,  # Heartbeats and outages.
    "lost": BackupPolicy.COPY,
    "appends": BackupPolicy.CACHE,
    "replicas": BackupPolicy.CACHE,
    "inbox": BackupPolicy.CACHE,  # Whatever is in an inbox is also in a due set.
    "lists": BackupPolicy.CACHE,
    "{entries}": BackupPolicy.CACHE,  # Each player's tournaments.
    "archived": BackupPolicy.CACHE,
    "archive_marked": BackupPolicy.CACHE,
    "barred_checked": BackupPolicy.CACHE,  # Format 1's banned players have been made due.
    "failures": BackupPolicy.CACHE,
    "errands:out": BackupPolicy.CACHE,  # Deliveries in progress.
    "quotas": BackupPolicy.CACHE,
    "ticket": BackupPolicy.CACHE,  # One-time tickets for live streams.
    "rates": BackupPolicy.CACHE,  # The rate limiter's buckets.
    "guesses": BackupPolicy.CACHE,  # Failed sign-ins.
    "{streams}": BackupPolicy.CACHE,  # Each gateway's open streams.
    "unpurged": BackupPolicy.CACHE,  # Erasures since the append-only file was rewritten.
    "heartbeat": BackupPolicy.CACHE,  # Celery workers that are alive.
    "restoring": BackupPolicy.CACHE,
    "runs": BackupPolicy.CACHE,  # Cached best runs.
    "{jobs}": BackupPolicy.CACHE,  # Route jobs.
    "celery": BackupPolicy.CACHE,
}
"""By the start of a key, after its prefix and any partition. `Keys` describes the event store's own keys."""

_PARTITION = re.compile(r"\{p\d+\}:")


def without_partition(name: str) -> str:
    return name[found.end() :] if (found := _PARTITION.match(name)) else name


def kind_of(name: str) -> str | None:
    """`name` is a key without its prefix."""
    words = without_partition(name).split(":", 2)
    return next((kind for kind in (":".join(words[:2]), words[0]) if kind in KINDS), None)
