"""The heartbeat interval of streams, and the timeout for a stalled listener."""

import math
from typing import NamedTuple

from roundhouse_runtime.settings import SettingsError

MIN_HEARTBEAT_SECONDS, MAX_HEARTBEAT_SECONDS = 0.1, 300
MISSED_HEARTBEATS = 2


class StreamTiming(NamedTuple):
    heartbeat: float
    """In seconds."""

    @property
    def stall_timeout(self) -> float:
        """A listener that reads nothing for this many seconds is dropped, and can resume."""
        return MISSED_HEARTBEATS * self.heartbeat

    @classmethod
    def parse(cls, text: str) -> "StreamTiming":
        try:
            seconds = float(text)
        except ValueError:
            seconds = math.nan
        if not MIN_HEARTBEAT_SECONDS <= seconds <= MAX_HEARTBEAT_SECONDS:
            raise SettingsError(
                "ROUNDHOUSE_HEARTBEAT_SECONDS must be a number "
                f"from {MIN_HEARTBEAT_SECONDS} to {MAX_HEARTBEAT_SECONDS}, not {text!r}."
            )
        return cls(seconds)
