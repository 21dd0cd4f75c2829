"""Guards against server-side request forgery: the addresses that a webhook may connect to."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

import httpx

from roundhouse_kernel.messages import Refusal
from roundhouse_notices.rules.options import Network

IpAddress = IPv4Address | IPv6Address

MAX_URL_LENGTH = 2000
LOOKUP_SECONDS = 3.0

_PUBLIC_IPV6 = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# Ranges that `is_global` accepts in some Python releases: protocol assignments, tunnels to any IPv4 address,
# documentation, and Azure's host services address.
_RESERVED = [
    ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16", "2001::/23", "2002::/16", "3fff::/20")
]
# DNS lookups cannot be cancelled, so slow ones would soon exhaust the event loop's default executor.
_THREADS = ThreadPoolExecutor(256, "look-up")


def parse_url(url: str) -> httpx.URL:
    if len(url) <= MAX_URL_LENGTH and url.isprintable() and " " not in url:
        with suppress(httpx.InvalidURL, ValueError):
            target = httpx.URL(url)
            reachable = target.host and b"%" not in target.raw_host and 0 < port_of(target) < 2**16
            if target.scheme in ("http", "https") and reachable and not target.userinfo:
                return target
    raise Refusal(
        "webhook_url",
        "A webhook needs an http or https URL of up to {most} characters, with a host and no login.",
        most=MAX_URL_LENGTH,
    )


def port_of(url: httpx.URL) -> int:
    return url.port if url.port is not None else 443 if url.scheme == "https" else 80


def ip_literal(host: str) -> IpAddress | None:
    """Parse any IP literal that a resolver accepts, such as `0x7f.1`. Return None for a host name."""
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError):
        return IPv4Address(socket.inet_aton(host.removesuffix(".")))
    return None


async def look_up(name: str) -> list[IpAddress]:
    found = await asyncio.get_running_loop().run_in_executor(
        _THREADS, socket.getaddrinfo, name, None, socket.AF_UNSPEC, socket.SOCK_STREAM
    )
    return list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))


@dataclass(frozen=True)
class AddressGuard:
    allowed: Sequence[Network] = ()
    """Networks that the operator allows in addition to public addresses."""
    look_up: Callable[[str], Awaitable[list[IpAddress]]] = look_up

    def permits(self, address: IpAddress) -> bool:
        if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
            address = IPv4Address(address.packed[-4:])
        return _is_public(address) or any(address in network for network in self.allowed)

    async def addresses(self, url: httpx.URL) -> list[IpAddress]:
        """Callers must connect to these addresses, not to the name, which could resolve differently later."""
        host = url.raw_host.decode()
        found = [address] if (address := ip_literal(host)) else await self._resolved(host)
        if not found or not all(map(self.permits, found)):
            # One error for both cases, so as not to reveal which names exist on the server's network.
            raise Refusal("webhook_not_public", "That URL's host is unknown, or is not at a public address.")
        return found

    async def _resolved(self, name: str) -> list[IpAddress]:
        try:
            return await asyncio.wait_for(self.look_up(name), LOOKUP_SECONDS)
        except (OSError, ValueError):
            return []


def _is_public(address: IpAddress) -> bool:
    if address.version == 6 and address not in _PUBLIC_IPV6:
        return False
    return address.is_global and not address.is_multicast and not any(address in net for net in _RESERVED)
