"""Which requests the client retries, and with what backoff."""

import random
import time
from http import HTTPStatus

import httpx

from roundhouse_runtime.http_binding import Binding

KEY_HEADER = "Idempotency-Key"
TRANSIENT_STATUSES = {HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT}
NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
MIN_BACKOFF, MAX_BACKOFF = 0.05, 2.0

IDEMPOTENT_POSTS = {
    "AcceptGame",
    "CancelRouteJob",
    "CheckIn",
    "CreateTicket",
    "EnterTournament",
    "FindGraphRoutes",
    "FindHexRoutes",
    "FindRoutes",
    "MutePlayer",
    "PreviewSheet",
    "RenameGuest",
    "UnmutePlayer",
    "WhatIf",
    "Withdraw",
}
"""POST calls that are idempotent without a key."""


def is_idempotent(call: Binding) -> bool:
    return call.http.verb == "GET" or KEY_HEADER in call.headers or call.name in IDEMPOTENT_POSTS


class Backoff:
    """Exponential backoff for one request. Each method returns the seconds to wait, or None to give up."""

    def __init__(self, patience: float) -> None:
        self._deadline = time.monotonic() + patience
        self._delay = MIN_BACKOFF / 2

    def delay(self) -> float | None:
        """The delay has jitter, so that the clients of a restarted gateway do not all retry at once."""
        self._delay = min(2 * self._delay, MAX_BACKOFF)
        left = self._deadline - time.monotonic()
        return min(random.uniform(self._delay / 2, self._delay), left) if left > 0 else None

    def delay_after(self, response: httpx.Response) -> float | None:
        seconds = response.headers.get("Retry-After", "")
        if not seconds.isdecimal() or not float(seconds):
            return self.delay()
        return float(seconds) if time.monotonic() + float(seconds) < self._deadline else None
