"""Deliveries queue in lanes, each with slots of its own, so that those who dawdle hold up only each other."""

from enum import IntEnum
from typing import NamedTuple


class DeliveryQueue(IntEnum):
    """The numbers are stored."""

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
