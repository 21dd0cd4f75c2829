"""Which address a request counts against."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

Network = IPv4Network | IPv6Network

LONGEST = 64
"""No address with its port takes more characters."""


def client_address(peer: str, forwarded_for: Iterable[str], proxies: Sequence[Network]) -> str:
    """The nearest hop that is not a trusted proxy: what stands before it, the client may have made up."""
    address = _parse(peer)
    hops = ",".join(forwarded_for).split(",") if proxies else []
    while hops and address and any(address in proxy for proxy in proxies):
        if (hop := _parse(hops.pop().strip()[:LONGEST])) is None:
            break
        address = hop
    return _name(address)


@lru_cache(4096)
def _name(address: IPv4Address | IPv6Address | None) -> str:
    if isinstance(address, IPv6Address):
        # One subscriber has a whole /64.
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or "unknown")


@lru_cache(4096)
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    """With or without a port."""
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
