"""The operator's settings for limits."""

from collections.abc import Mapping
from dataclasses import dataclass
from ipaddress import ip_network

from roundhouse_eventstore.quotas import limit_factor
from roundhouse_gateway.throttle.addresses import Network
from roundhouse_runtime.settings import SettingsError


@dataclass(frozen=True)
class Policy:
    factor: float | None
    """Multiplies every limit. None lifts them."""
    proxies: tuple[Network, ...]
    """Those whose X-Forwarded-For is believed."""

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Policy":
        return cls(
            limit_factor(environment),
            _proxies(environment.get("ROUNDHOUSE_TRUSTED_PROXIES", "")),
        )


def _proxies(text: str) -> tuple[Network, ...]:
    try:
        return tuple(ip_network(entry, strict=False) for entry in text.replace(",", " ").split())
    except ValueError as error:
        raise SettingsError(f"ROUNDHOUSE_TRUSTED_PROXIES must list addresses or networks: {error}.") from None
