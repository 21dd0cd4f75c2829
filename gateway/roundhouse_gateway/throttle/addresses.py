"""Which address a request counts against."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from roundhouse_runtime.settings import SettingsError

Network = IPv4Network | IPv6Network

MAX_ADDRESS_LENGTH = 64
"""Enough for any address with its port."""


def parse_proxies(text: str) -> list[Network]:
    try:
        return [ip_network(entry, strict=False) for entry in text.replace(",", " ").split()]
    except ValueError as error:
        raise SettingsError(f"ROUNDHOUSE_TRUSTED_PROXIES must list addresses or networks: {error}.") from None


def client_address(peer: str, forwarded_for: Iterable[str], proxies: Sequence[Network]) -> str:
    """The nearest hop that is not a trusted proxy. The client may have forged any earlier hop."""
    address = _parse(peer)
    hops = ",".join(forwarded_for).split(",") if proxies else []
    while hops and address and any(address in proxy for proxy in proxies):
        if (hop := _parse(hops.pop().strip()[:MAX_ADDRESS_LENGTH])) is None:
            break
        address = hop
    return _bucket_name(address)


@lru_cache(4096)
def _bucket_name(address: IPv4Address | IPv6Address | None) -> str:
    if isinstance(address, IPv6Address):
        # One subscriber has a whole /64.
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or "unknown")


@lru_cache(4096)
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    """Parses an address with or without a port."""
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
