"""When the clients send a request again."""

import time
from http import HTTPStatus

import httpx

PASSING = {HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT}


class Retries:
    """One request's patience. Each method gives the seconds to wait, or None to stop."""

    def __init__(self, patience: float) -> None:
        self._deadline = time.monotonic() + patience
        self._made = 0

    def pause(self) -> float | None:
        self._made += 1
        return min(0.05 * self._made, 1) if time.monotonic() < self._deadline else None

    def pause_after(self, response: httpx.Response) -> float | None:
        seconds = response.headers.get("Retry-After", "")
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS and seconds.isdecimal():
            return float(seconds) if time.monotonic() + float(seconds) < self._deadline else None
        return self.pause() if response.status_code in PASSING else None
