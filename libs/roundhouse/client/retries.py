"""Whether and when the clients send a request again."""

import random
import time
from http import HTTPStatus

import httpx

from roundhouse_kernel.http_binding import Binding

KEY_HEADER = "Idempotency-Key"
PASSING = {HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT}
NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
FIRST_PAUSE, LONGEST_PAUSE = 0.05, 2.0

HARMLESS_TWICE = {
    "AcceptGame",
    "CancelRouteJob",
    "CheckIn",
    "CreateTicket",
    "EnterTournament",
    "FindGraphRoutes",
    "FindRoutes",
    "MutePlayer",
    "ReplaceGuestToken",
    "UnmutePlayer",
    "WhatIf",
    "Withdraw",
}
"""Posts that take no key, and whose repeat leaves things as one call would."""


def is_repeatable(call: Binding) -> bool:
    return call.http.verb == "GET" or KEY_HEADER in call.headers or call.name in HARMLESS_TWICE


class Retries:
    """One request's patience. Each method gives the seconds to wait, or None to stop."""

    def __init__(self, patience: float) -> None:
        self._deadline = time.monotonic() + patience
        self._pause = FIRST_PAUSE / 2

    def pause(self) -> float | None:
        """Uneven, so that the clients of a restarted gateway do not all come back at once."""
        self._pause = min(2 * self._pause, LONGEST_PAUSE)
        left = self._deadline - time.monotonic()
        return min(random.uniform(self._pause / 2, self._pause), left) if left > 0 else None

    def pause_after(self, response: httpx.Response) -> float | None:
        seconds = response.headers.get("Retry-After", "")
        if not seconds.isdecimal() or not float(seconds):
            return self.pause()
        return float(seconds) if time.monotonic() + float(seconds) < self._deadline else None
