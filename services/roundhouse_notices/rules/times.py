"""Durations in seconds, and timestamps."""

from datetime import UTC, datetime

HOUR = 3600
DAY = 24 * HOUR


def rfc3339(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
