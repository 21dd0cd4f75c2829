"""Retry backoff for webhook and mail deliveries."""

import random
from dataclasses import dataclass

from roundhouse_notices.rules.times import DAY, HOUR


@dataclass(frozen=True)
class DeliveryBackoff:
    first: float = 1.0
    max_wait: float = HOUR
    give_up_after: float = 3 * DAY
    """Seconds for which a webhook may keep failing before it is switched off."""

    def wait(self, failures: int, asked: float = 0) -> float:
        """Exponential backoff with jitter, but at least the `asked` Retry-After, up to a day."""
        doubled = min(self.first * 2.0 ** min(failures - 1, 32), self.max_wait)
        return max(doubled * random.uniform(1, 1.2), min(asked, DAY))
