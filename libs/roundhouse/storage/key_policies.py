"""What becomes of each kind of key in a backup. A backup refuses a store with a key that is not here."""

import re
from enum import Enum, auto


class BackupPolicy(Enum):
    STREAM = auto()
    """Copied with its receipts."""
    RECEIPTS = auto()
    KEPT = auto()
    """Copied as it is."""
    CACHE = auto()
    """Left out: it is made again, or is of no use later."""


KINDS = {
    "log": BackupPolicy.STREAM,
    "receipts": BackupPolicy.RECEIPTS,
    "due": BackupPolicy.KEPT,
    "errands:due": BackupPolicy.KEPT,
    "outlets": BackupPolicy.KEPT,
    "feeds:announced": BackupPolicy.KEPT,
    "feeds:told": BackupPolicy.KEPT,
    "feeds:erased": BackupPolicy.KEPT,
    "{pulse}": BackupPolicy.KEPT,
    "lost": BackupPolicy.KEPT,
    "appends": BackupPolicy.CACHE,
    "replicas": BackupPolicy.CACHE,
    "inbox": BackupPolicy.CACHE,  # Whatever is in an inbox is also due.
    "lists": BackupPolicy.CACHE,
    "{entries}": BackupPolicy.CACHE,
    "archived": BackupPolicy.CACHE,
    "archive_marked": BackupPolicy.CACHE,
    "barred_checked": BackupPolicy.CACHE,
    "failures": BackupPolicy.CACHE,
    "errands:out": BackupPolicy.CACHE,
    "quotas": BackupPolicy.CACHE,
    "ticket": BackupPolicy.CACHE,
    "rates": BackupPolicy.CACHE,
    "guesses": BackupPolicy.CACHE,
    "{streams}": BackupPolicy.CACHE,
    "unpurged": BackupPolicy.CACHE,
    "heartbeat": BackupPolicy.CACHE,
    "restoring": BackupPolicy.CACHE,
    "runs": BackupPolicy.CACHE,
    "{jobs}": BackupPolicy.CACHE,
    "celery": BackupPolicy.CACHE,
}
"""By how a key starts, after its prefix and any partition."""

_PARTITION = re.compile(r"\{p\d+\}:")


def bare(name: str) -> str:
    """A key's name without its partition."""
    return name[found.end() :] if (found := _PARTITION.match(name)) else name


def kind_of(name: str) -> str | None:
    """`name` is a key without its prefix."""
    words = bare(name).split(":", 2)
    return next((kind for kind in (":".join(words[:2]), words[0]) if kind in KINDS), None)
