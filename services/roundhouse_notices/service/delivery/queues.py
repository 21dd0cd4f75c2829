"""Delivery queues. Each has its own concurrency limit, so slow targets delay only each other."""

from enum import IntEnum
from typing import NamedTuple


class DeliveryQueue(IntEnum):
    """The numbers are stored in Redis."""

    PROMPT = 0
    UNTRIED = 1
    SLOW = 2
    MAIL = 3


SLOTS = {
    DeliveryQueue.PROMPT: 256,
    DeliveryQueue.UNTRIED: 128,
    DeliveryQueue.SLOW: 64,
    DeliveryQueue.MAIL: 64,
}
"""For one replica. They are dealt out evenly to the partitions, so each is a multiple of that number."""
NOW = 0.0


class Due(NamedTuple):
    lane: DeliveryQueue
    time: float = NOW
