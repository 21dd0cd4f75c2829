"""Which addresses a webhook may reach. Only `look_up` does any I/O."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

import httpx

from roundhouse_kernel.messages import Refusal

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

LONGEST_URL = 2000
LOOKUP_SECONDS = 3.0

_PUBLIC_IPV6 = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# What `is_global` lets through in one release of Python or another: protocol assignments, tunnels to any
# IPv4 address, documentation, and the address at which Azure's hosts serve their machines.
_RESERVED = [
    ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16", "2001::/23", "2002::/16", "3fff::/20")
]
# A look-up cannot be cancelled, so slow ones would soon hold all of the event loop's few threads.
_THREADS = ThreadPoolExecutor(256, "look-up")


def parsed(url: str) -> httpx.URL:
    if len(url) <= LONGEST_URL and url.isprintable() and " " not in url:
        with suppress(httpx.InvalidURL, ValueError):
            target = httpx.URL(url)
            reachable = target.host and b"%" not in target.raw_host and 0 < port_of(target) < 2**16
            if target.scheme in ("http", "https") and reachable and not target.userinfo:
                return target
    raise Refusal(
        "webhook_url",
        "A webhook needs an http or https URL of up to {most} characters, with a host and no login.",
        most=LONGEST_URL,
    )


def port_of(url: httpx.URL) -> int:
    return url.port if url.port is not None else 443 if url.scheme == "https" else 80


def spelled(host: str) -> Address | None:
    """The address that a host spells in any way that a resolver reads, such as `0x7f.1`. None for a name."""
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError):
        return IPv4Address(socket.inet_aton(host.removesuffix(".")))
    return None


async def look_up(name: str) -> list[Address]:
    found = await asyncio.get_running_loop().run_in_executor(
        _THREADS, socket.getaddrinfo, name, None, socket.AF_UNSPEC, socket.SOCK_STREAM
    )
    return list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))


@dataclass(frozen=True)
class Guard:
    allowed: Sequence[Network] = ()
    """What the operator permits besides public addresses."""
    look_up: Callable[[str], Awaitable[list[Address]]] = look_up

    def permits(self, address: Address) -> bool:
        if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
            address = IPv4Address(address.packed[-4:])
        return _is_public(address) or any(address in network for network in self.allowed)

    async def addresses(self, url: httpx.URL) -> list[Address]:
        """Connect to these, never to the name, which may resolve otherwise the next time."""
        host = url.raw_host.decode()
        found = [address] if (address := spelled(host)) else await self._resolved(host)
        if not found or not all(map(self.permits, found)):
            # One answer for both, or it would tell which names exist on the server's network.
            raise Refusal("webhook_not_public", "That URL's host is unknown, or is not at a public address.")
        return found

    async def _resolved(self, name: str) -> list[Address]:
        try:
            return await asyncio.wait_for(self.look_up(name), LOOKUP_SECONDS)
        except (OSError, ValueError):
            return []


def _is_public(address: Address) -> bool:
    if address.version == 6 and address not in _PUBLIC_IPV6:
        return False
    return address.is_global and not address.is_multicast and not any(address in net for net in _RESERVED)
