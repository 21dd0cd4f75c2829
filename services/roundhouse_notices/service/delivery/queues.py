"""Delivery queues. Each has its own concurrency limit, so slow targets delay only each other."""

from enum import IntEnum
from typing import NamedTuple


class DeliveryQueue(IntEnum):
    """The numbers are stored in Redis."""

    FAST = 0
    UNTRIED = 1
    SLOW = 2
    MAIL = 3


SLOTS = {
    DeliveryQueue.FAST: 256,
    DeliveryQueue.UNTRIED: 128,
    DeliveryQueue.SLOW: 64,
    DeliveryQueue.MAIL: 64,
}
"""Concurrent deliveries per replica. Each limit is split evenly, so it is a multiple of PARTITIONS."""
NOW = 0.0


class NextAttempt(NamedTuple):
    queue: DeliveryQueue
    time: float = NOW
