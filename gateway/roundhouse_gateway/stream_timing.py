"""How often a stream shows that it is alive, and how long it waits for a listener."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from roundhouse_runtime.settings import SettingsError

USUAL_HEARTBEAT = 15
QUICKEST_HEARTBEAT, SLOWEST_HEARTBEAT = 0.1, 300
MISSED_HEARTBEATS = 2


class StreamTiming(NamedTuple):
    heartbeat: float
    """In seconds."""

    @property
    def patience(self) -> float:
        """A listener that reads nothing for this many seconds is dropped, and can resume."""
        return MISSED_HEARTBEATS * self.heartbeat

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "StreamTiming":
        text = environment.get("ROUNDHOUSE_HEARTBEAT_SECONDS", "").strip()
        try:
            seconds = float(text or USUAL_HEARTBEAT)
        except ValueError:
            seconds = math.nan
        if not QUICKEST_HEARTBEAT <= seconds <= SLOWEST_HEARTBEAT:
            raise SettingsError(
                "ROUNDHOUSE_HEARTBEAT_SECONDS must be a number "
                f"from {QUICKEST_HEARTBEAT} to {SLOWEST_HEARTBEAT}, not {text!r}."
            )
        return cls(seconds)
