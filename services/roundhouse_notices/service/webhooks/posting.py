"""Makes one POST to an untrusted server, bounded in time and bytes, without proxies or redirects."""

import asyncio
import json
import socket
import ssl
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import h11
import httpx

from roundhouse_kernel.messages import Refusal
from roundhouse_notices.service.webhooks.guard import AddressGuard, IpAddress, parse_url, port_of

TIMEOUT_SECONDS = 10.0
FAST_SHARE = 0.2
"""A post counts as fast if it finishes within this share of its time limit."""
CONNECT_SECONDS = 3.0
"""The time limit for connecting to each of a host's addresses but the last."""
MAX_RESPONSE_BYTES = 32 * 2**10
"""The limit for the status and headers, and again for a 429's body. No other body is read."""
TOO_MANY_REQUESTS = 429
BODY_SECONDS = 1.0


class PostResult(NamedTuple):
    status: int = 0
    problem: str = ""
    """Empty if the message was delivered. It never quotes the target's response."""
    retry_after: float = 0
    """Seconds to wait before the next post. Discord also sets it on a success that exhausts its limit."""
    fast: bool = False


class WebhookClient:
    def __init__(self, guard: AddressGuard, seconds: float = TIMEOUT_SECONDS) -> None:
        self._guard = guard
        self._seconds = seconds
        self._tls = httpx.create_ssl_context()

    async def post(self, url: str, headers: Mapping[str, str], body: bytes) -> PostResult:
        start = time.monotonic()
        outcome = await self._attempt(url, headers, body)
        return outcome._replace(fast=time.monotonic() - start <= FAST_SHARE * self._seconds)

    async def _attempt(self, url: str, headers: Mapping[str, str], body: bytes) -> PostResult:
        try:
            async with asyncio.timeout(self._seconds):
                return await self._exchange(parse_url(url), headers, body)
        except Refusal as refusal:
            return PostResult(problem=str(refusal))
        except TimeoutError:
            return PostResult(problem=f"The target did not answer within {self._seconds:g} s.")
        except ssl.SSLCertVerificationError:
            return PostResult(problem="The target's certificate is not valid for its host.")
        except OSError:
            return PostResult(problem="The connection to the target failed.")
        except h11.ProtocolError:
            return PostResult(
                problem=f"The target sent no HTTP status and headers within {MAX_RESPONSE_BYTES} bytes."
            )

    async def _exchange(self, url: httpx.URL, headers: Mapping[str, str], body: bytes) -> PostResult:
        http = h11.Connection(h11.CLIENT, MAX_RESPONSE_BYTES)
        fields = {
            "host": url.netloc.decode(),
            "user-agent": "Roundhouse",
            "content-type": "application/json",
            "content-length": str(len(body)),
            "connection": "close",
            **headers,
        }
        request = h11.Request(method="POST", target=url.raw_path, headers=list(fields.items()))
        reader, writer = await self._connect(url)
        try:
            writer.write(http.send(request) + http.send(h11.Data(body)))
            left = MAX_RESPONSE_BYTES
            while not isinstance(event := http.next_event(), h11.Response):
                if event is h11.NEED_DATA and (data := await reader.read(left)):
                    left -= len(data)
                    http.receive_data(data)
                elif not isinstance(event, h11.InformationalResponse):
                    raise h11.RemoteProtocolError("no response")
            limited = event.status_code == TOO_MANY_REQUESTS
            return _outcome(event, await _wait_in_body(http, reader) if limited else 0)
        finally:
            writer.transport.abort()

    async def _connect(self, url: httpx.URL) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        *others, last = await self._guard.addresses(url)
        for address in others:
            with suppress(OSError):
                return await asyncio.wait_for(self._open(url, address), CONNECT_SECONDS)
        return await self._open(url, last)

    async def _open(
        self, url: httpx.URL, address: IpAddress
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        secure = url.scheme == "https"
        return await asyncio.open_connection(
            str(address),
            port_of(url),
            family=socket.AF_INET if address.version == 4 else socket.AF_INET6,
            ssl=self._tls if secure else None,
            server_hostname=url.raw_host.decode() if secure else None,
            limit=MAX_RESPONSE_BYTES,
        )


async def _wait_in_body(http: h11.Connection, reader: asyncio.StreamReader) -> float:
    """Return Discord's `retry_after` in seconds, or 0 if the body is slow, too long or malformed."""
    body, left = b"", MAX_RESPONSE_BYTES
    with suppress(OSError, h11.ProtocolError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
        async with asyncio.timeout(BODY_SECONDS):
            while not isinstance(event := http.next_event(), h11.EndOfMessage):
                if isinstance(event, h11.Data):
                    body += event.data
                elif event is h11.NEED_DATA and left:
                    data = await reader.read(left)
                    left -= len(data)
                    http.receive_data(data)
                else:
                    return 0
        return max(0, float(json.loads(body)["retry_after"]))
    return 0


def _outcome(response: h11.Response, wait_in_body: float) -> PostResult:
    status, fields = response.status_code, {name: value.decode("latin-1") for name, value in response.headers}
    if 200 <= status < 300:
        spent = fields.get(b"x-ratelimit-remaining") == "0"
        return PostResult(status, "", retry_after(fields.get(b"x-ratelimit-reset-after", "")) if spent else 0)
    remark = " Redirects are not followed." if 300 <= status < 400 else ""
    wait = max(retry_after(fields.get(b"retry-after", "")), wait_in_body)
    return PostResult(status, f"The target answered {status}.{remark}", wait)


def retry_after(header: str) -> float:
    """Parse a Retry-After number or date into seconds, or 0 if it is neither."""
    with suppress(ValueError):
        return max(0, float(header))
    with suppress(ValueError, OverflowError):
        return max(0, parsedate_to_datetime(header).timestamp() - time.time())
    return 0
