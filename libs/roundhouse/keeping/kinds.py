"""What becomes of each kind of key in a backup. A backup refuses a store with a key that is not here."""

import re
from enum import Enum, auto


class Fate(Enum):
    STREAM = auto()
    """Copied with its receipts."""
    RECEIPTS = auto()
    KEPT = auto()
    """Copied as it is."""
    CACHE = auto()
    """Left out: it is made again, or is of no use later."""


KINDS = {
    "log": Fate.STREAM,
    "receipts": Fate.RECEIPTS,
    "due": Fate.KEPT,
    "errands:due": Fate.KEPT,
    "outlets": Fate.KEPT,
    "feeds:announced": Fate.KEPT,
    "feeds:told": Fate.KEPT,
    "feeds:erased": Fate.KEPT,
    "{pulse}": Fate.KEPT,
    "lost": Fate.KEPT,
    "appends": Fate.CACHE,
    "replicas": Fate.CACHE,
    "inbox": Fate.CACHE,  # Whatever is in an inbox is also due.
    "lists": Fate.CACHE,
    "{entries}": Fate.CACHE,
    "archived": Fate.CACHE,
    "archive_marked": Fate.CACHE,
    "barred_checked": Fate.CACHE,
    "failures": Fate.CACHE,
    "errands:out": Fate.CACHE,
    "quotas": Fate.CACHE,
    "ticket": Fate.CACHE,
    "rates": Fate.CACHE,
    "guesses": Fate.CACHE,
    "{streams}": Fate.CACHE,
    "unpurged": Fate.CACHE,
    "heartbeat": Fate.CACHE,
    "restoring": Fate.CACHE,
    "runs": Fate.CACHE,
    "{jobs}": Fate.CACHE,
    "celery": Fate.CACHE,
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
